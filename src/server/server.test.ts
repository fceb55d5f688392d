import { readFileSync } from 'node:fs';
import { get as httpGet } from 'node:http';
import { gzipSync } from 'node:zlib';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, describe, expect, test } from 'vitest';
import { bundledPath } from '../bundled.js';
import { readDocuments } from '../formats/read.js';
import { createNormalizer, loadResources } from '../pipeline/resources.js';
import { REQUEST_LIMITS } from './limits.js';
import { startServer } from './server.js';

const EXAMPLES = bundledPath('examples/abstracts.xml');
const TEXT = '🧬 In human patients, the BRCA1 gene is mutated.';

const resources = await loadResources();
const faults = [];
const options = {
  resources,
  defaults: {},
  host: '127.0.0.1',
  port: 0,
  threads: 1,
  version: '1.2.3',
  onError: (error) => faults.push(error),
};
const server = await startServer(options);
afterAll(async () => {
  await server.close();
  expect(faults).toEqual([]);
});

const description = await (await fetch(`${server.url}/api/openapi.json`)).json();
const ajv = new Ajv2020({ strict: false });

/** Every answer is also checked against the OpenAPI description. */
async function call(path, body?, url = server.url) {
  const method = body === undefined ? 'get' : 'post';
  const sent = body?.constructor === Object ? JSON.stringify(body) : body;
  const response = await fetch(`${url}/api/${path}`, { method, body: sent, duplex: 'half' });
  const json = await response.json();
  const { responses } = description.paths[`/api/${path.split('?')[0]}`][method];
  const { schema } = responses[response.status].content['application/json'];
  ajv.validate({ ...schema, components: description.components }, json);
  expect(ajv.errors).toBeNull();
  return { status: response.status, json };
}

test('health names what is in use', async () => {
  const { model, dictionary } = createNormalizer(resources);
  expect((await call('health')).json).toMatchObject({
    status: 'ok',
    version: '1.2.3',
    model: model.label,
    dictionary: dictionary.label,
    limits: REQUEST_LIMITS,
  });
});

test('normalize and explain agree, and count code points', async () => {
  const { json: result } = await call('normalize', { text: TEXT, pmid: '12', withText: true });
  const { json: explanation } = await call('explain', { text: TEXT, pmid: '12' });
  expect(result).toMatchObject({ id: '12', genes: [{ symbol: 'BRCA1' }], mentions: [{ start: 25, end: 30 }] });
  expect(explanation.result).toEqual(result);
  expect(explanation.mentions).toMatchObject(result.mentions);
});

test('a file gives what the library gives, however it is sent', async () => {
  const normalizer = createNormalizer(resources);
  const expected = [];
  for await (const document of readDocuments(EXAMPLES))
    expected.push(normalizer.normalize(document, { threshold: 0.9 }));
  const content = readFileSync(EXAMPLES);
  const form = new FormData();
  form.append('file', new Blob([gzipSync(content)]), 'abstracts.xml.gz');
  for (const body of [content, gzipSync(content), form]) {
    expect((await call('normalize/file?threshold=0.9', body)).json).toEqual({
      results: expected,
      problems: [],
      warnings: [],
    });
  }
  const { documents } = (await call('documents', content)).json;
  expect((await call('normalize/batch', { documents, threshold: 0.9 })).json.results).toEqual(expected);
});

test('the layout of a document keeps its place after an emoji', async () => {
  const file = JSON.stringify({
    id: 'a',
    title: '🧬🧬 Human BRCA1',
    abstract: 'METHODS: We studied BRAF<sup>V600E</sup>.',
  });
  const [document] = (await call('documents', file)).json.documents;
  const slice = ({ start, end }) => [...document.text].slice(start, end).join('');
  expect([document.passages[0], ...document.labels, ...document.superscripts].map(slice)).toEqual([
    '🧬🧬 Human BRCA1',
    'METHODS:',
    'V600E',
  ]);
  expect((await call('normalize', document)).json).toEqual((await call('normalize/file', file)).json.results[0]);
});

test('lookup takes one name or several', async () => {
  const { json } = await call('lookup?name=TP53');
  expect(json.candidates[0].geneId).toBe('7157');
  expect((await call('lookup', { names: ['TP53', '2-Sep'] })).json.results).toMatchObject([json, { status: 'date' }]);
});

test('aggregate counts each current PMID once', async () => {
  const { results } = (
    await call('normalize/batch', { documents: ['1', '1', '2', '3'].map((pmid) => ({ pmid, text: TEXT })) })
  ).json;
  const lines = [...results, { id: '3', pmid: '3', deleted: true }].map((record) => JSON.stringify(record));
  expect((await call('aggregate', lines.join('\n'))).json).toMatchObject({
    abstracts: 2,
    genes: [{ symbol: 'BRCA1', acceptedAbstracts: 2 }],
  });
  expect((await call('aggregate', JSON.stringify({ ...results[0], model: 'other@1' }))).json.error).toContain(
    'other@1',
  );
});

test("the server's options hold unless a request has its own", async () => {
  const lenient = await startServer({ ...options, defaults: { threshold: 0 } });
  try {
    const text = 'Caspases and MAP kinases act on murine Trp53 and Mdm2 in mice.';
    const rejected = async (more) => (await call('normalize', { text, ...more }, lenient.url)).json.rejectedGenes;
    expect(await rejected({})).toEqual([]);
    expect(await rejected({ threshold: 1 })).not.toEqual([]);
  } finally {
    await lenient.close();
  }
});

describe('refusals name their cause', () => {
  test.each([
    ['broken JSON', 'normalize', '{"text": ', 400, 'not JSON'],
    ['no body', 'normalize', '', 400, 'not JSON'],
    ['no text', 'normalize', {}, 400, 'text: is missing'],
    ['a wrong type', 'explain', { text: 5 }, 400, 'text: '],
    ['a mistyped field', 'normalize', { text: 'a', treshold: 1 }, 400, 'treshold'],
    ['a threshold of 2', 'normalize', { text: 'a', threshold: 2 }, 400, 'threshold: '],
    ['an option in the query', 'normalize?threshold=1', { text: 'a' }, 400, 'in the body'],
    ['a span past the text', 'normalize', { text: 'a', labels: [{ start: 0, end: 2 }] }, 400, 'labels: '],
    ['no name', 'lookup', undefined, 400, 'name: is missing'],
    ['an empty threshold', 'normalize/file?threshold=', 'p53', 400, 'threshold: '],
    ['an empty file', 'normalize/file', '', 400, 'is empty'],
    ['a PDF', 'documents?name=a.pdf', '%PDF-1.7', 400, 'a.pdf: is a PDF'],
    ['a form without a file', 'documents', new FormData(), 400, 'form'],
    ['prose for results', 'aggregate', 'p53', 400, 'JSONL results'],
    ['a long text', 'normalize', { text: 'a'.repeat(2_000_001) }, 413, '2,000,000 characters'],
    ['many mentions', 'explain', { text: 'Human BRCA1 is mutated. '.repeat(5001) }, 413, '5,000 mentions'],
    ['a large body', 'normalize', ' '.repeat(REQUEST_LIMITS.jsonBytes + 1), 413, '16 MB'],
    [
      'a large body of unknown length',
      'normalize',
      new Blob([' '.repeat(REQUEST_LIMITS.jsonBytes + 1)]).stream(),
      413,
      '16 MB',
    ],
  ])('%s', async (_name, path, body, status, cause) => {
    expect(await call(path, body)).toEqual({ status, json: { error: expect.stringContaining(cause) } });
  });

  test('a wrong path or method', async () => {
    expect((await fetch(`${server.url}/api/nothing`)).status).toBe(404);
    const response = await fetch(`${server.url}/api/normalize`);
    expect([response.status, response.headers.get('Allow')]).toEqual([405, 'POST']);
  });

  test('another site', async () => {
    const posted = await fetch(`${server.url}/api/normalize`, {
      method: 'POST',
      headers: { 'Sec-Fetch-Site': 'cross-site' },
    });
    const statusAs = (host) =>
      new Promise((resolve) =>
        httpGet(server.url, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
      );
    expect([posted.status, await statusAs('site.invalid'), await statusAs('localhost:1')]).toEqual([403, 403, 200]);
  });

  test('a port in use', async () => {
    await expect(startServer({ ...options, port: Number(new URL(server.url).port) })).rejects.toThrow(
      'the port is in use',
    );
  });
});
