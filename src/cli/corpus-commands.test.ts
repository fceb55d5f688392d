import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { afterAll, describe, expect, test, vi } from 'vitest';
import * as aggregate from './aggregate.js';
import * as score from './score.js';

// The expected figures must not move when a bundled model is retrained.
vi.mock('../pipeline/model.js', async () => {
  const { fitCorpusEvidence } = await import('../evidence/corpus-evidence.js');
  return {
    loadModel: (name) => ({ label: `${name}@1`, corpusEvidence: { ...fitCorpusEvidence([]), t: 0.8, f: 0.1 } }),
  };
});

const folder = mkdtempSync(join(tmpdir(), 'genepin-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function genepin(...args) {
  const seen = { out: '', err: '', status: 0 };
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((seen.out += text)));
  vi.spyOn(console, 'log').mockImplementation((text) => (seen.out += text));
  vi.spyOn(console, 'error').mockImplementation((text) => (seen.err += text));
  const program = new Command().exitOverride();
  for (const command of [aggregate, score]) command.register(program);
  try {
    await program.parseAsync(args, { from: 'user' });
    return { ...seen, status: process.exitCode ?? 0 };
  } finally {
    vi.restoreAllMocks();
    process.exitCode = undefined;
  }
}

const line = (pmid, more = {}) =>
  `${JSON.stringify({
    id: pmid,
    pmid,
    schema: 1,
    model: 'default@1',
    dictionary: 'human@1',
    genes: [{ geneId: '7157', symbol: 'TP53', confidence: 0.9 }],
    rejectedGenes: [{ geneId: '6098', symbol: 'ROS1', confidence: 0.2 }],
    mentions: [{ start: 0, end: 4, text: '=p53', geneId: '7157', confidence: 0.9, accepted: true }],
    ...more,
  })}\n`;
const results = save('results.jsonl', line('1'));

describe('aggregate', () => {
  test('writes a ranked table in which text stays text', async () => {
    expect((await genepin('aggregate', results)).out.split('\n')).toEqual([
      'gene_id\tsymbol\tabstracts\taccepted_abstracts\tconfidence\tlog_odds\texpected_abstracts\tcommonest_mentions\tbest_pmids',
      "7157\tTP53\t1\t1\t0.9\t2.1972\t0.9\t'=p53 (1)\t1",
      '6098\tROS1\t1\t0\t0.2\t-1.3863\t0.2\t\t',
      '',
    ]);
  });

  test("applies a folder's updates in order, and writes JSON by the file's name", async () => {
    mkdirSync(join(folder, 'run'));
    save('run/a.jsonl', line('1') + line('2'));
    save('run/b.jsonl.gz', gzipSync(`${line('1')}{"id":"2","pmid":"2","deleted":true}\n`));
    const output = join(folder, 'genes.json');
    await genepin('aggregate', join(folder, 'run'), '-o', output, '--method', 'becip');
    const { records, abstracts, genes } = JSON.parse(readFileSync(output, 'utf8'));
    expect([records, abstracts, genes[0].confidence]).toEqual([4, 1, expect.closeTo(8 / 9, 6)]);
  });

  test('reports a bad line and mixed dictionaries, and keeps the rest', async () => {
    const path = save('bad.jsonl', `${line('1')}{"id":\n${line('2', { dictionary: 'human@2' })}`);
    const { err, status } = await genepin('aggregate', path);
    expect(status).toBe(3);
    expect(err).toMatch(/bad\.jsonl.*2.*different dictionaries.*Abstracts counted: 2/s);
  });

  test('refuses the wrong model, and to overwrite an input', async () => {
    await expect(genepin('aggregate', results, '--model', 'paper')).rejects.toThrow('in use is paper@1');
    await expect(genepin('aggregate', save('old.jsonl', line('1', { model: 'default@0' })))).rejects.toThrow('--model');
    await expect(genepin('aggregate', results, '-o', results)).rejects.toThrow('one of the inputs');
  });
});

describe('score', () => {
  test('counts accepted genes, ranks rejected ones too, and describes the errors', async () => {
    const gold = save('gold.genelist', '1\t7157\tp53\n1\t6098\tROS\n2\t672\tBRCA1\n');
    const { out, err } = await genepin('score', results, '--gold', gold, '--json', '--errors');
    expect(err).toBe('');
    expect(JSON.parse(out)).toMatchObject({
      ...{ tp: 1, fp: 0, fn: 2, precision: 1, f1: 0.5 },
      confidences: { averagePrecision: 2 / 3, calibrationError: expect.closeTo(0.45) },
      errors: [
        { geneId: '6098', kind: 'fn', confidence: 0.2 },
        { documentId: '2', geneId: '672' },
      ],
    });
    expect((await genepin('score', results, '--gold', gold, '--errors')).out).toContain('FN\t1\t6098\tROS1\t0.2');
  });

  test('warns when no document is shared', async () => {
    const { err } = await genepin('score', results, '--gold', save('other.genelist', '9\t7157\n'));
    expect(err).toContain('share no document');
  });

  test('warns of mouse genes in the gold, and leaves them out on request', async () => {
    const gold = save('mouse.genelist', [7157, 22059, 12189, 13649, 17869, 19211].map((id) => `1\t${id}\n`).join(''));
    expect((await genepin('score', results, '--gold', gold)).err).toContain('5 of 6 gold genes');
    expect((await genepin('score', results, '--gold', gold, '--dict', 'bundled')).out).toContain('TP 1, FP 0, FN 0');
  });
});
