import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, it } from 'vitest';
import { bundledPath } from '../bundled.js';
import type { Document } from './document.js';
import { readPredictions } from './gold.js';
import { REJECTION_REASONS, type Result } from './result.js';
import { readResults } from './results-reader.js';
import { collect, inMemory, readAll } from './test-support.js';
import { createWriter, formatForPath, OUTPUT_FORMATS, type OutputFormat } from './write.js';

const text = '𝛃 & <ERK1/2>\x1b ROS and -p53';
const document: Document = {
  id: '7',
  pmid: '7',
  text,
  passages: [
    { type: 'title', start: 0, end: 14 },
    { type: 'abstract', start: 15, end: 27 },
  ],
};
const mention = (name: string, geneId: string | null, accepted = true) => ({
  start: text.indexOf(name),
  end: text.indexOf(name) + name.length,
  text: name,
  geneId,
  confidence: 0.5,
  accepted,
});
const result: Result = {
  id: '7',
  pmid: '7',
  version: 1,
  schema: 1,
  model: 'default@1a2b3c',
  dictionary: 'human@4d5e6f',
  genes: [
    { geneId: '7157', symbol: 'TP53', confidence: 0.98 },
    { geneId: '5595', symbol: 'MAPK3', confidence: 0.9 },
    { geneId: '5594', symbol: 'MAPK1', confidence: 0.8 },
  ],
  rejectedGenes: [{ geneId: '6098', symbol: 'ROS1', confidence: 0.02 }],
  mentions: [
    mention('ERK1/2', '5595'),
    mention('ERK1/2', '5594'),
    { ...mention('ROS', '6098', false), reason: 'filter' },
    { ...mention('and', null, false), reason: 'no-match' },
    mention('-p53', '7157'),
  ],
  text,
};
const deletion = { id: '8', pmid: '8', deleted: true } as const;
const empty: Result = {
  ...result,
  id: 'x\x1b',
  pmid: undefined,
  genes: [],
  rejectedGenes: [],
  mentions: [],
  text: undefined,
};

function render(format: OutputFormat) {
  const writer = createWriter(format);
  const records = [
    writer.record(document, result),
    writer.deletion(deletion),
    writer.record({ id: empty.id, text: '' }, empty),
  ];
  return writer.header + records.filter(Boolean).join(writer.separator) + writer.footer;
}

it.each(OUTPUT_FORMATS.filter((format) => format !== 'table'))(
  '%s reads back as the same predictions',
  async (format) => {
    const predictions = (await readPredictions(inMemory(render(format)))).get('7')!;
    expect(
      predictions
        .filter(({ accepted }) => accepted)
        .map(({ geneId }) => geneId)
        .sort(),
    ).toEqual(['5594', '5595', '7157']);
  },
);

it.each(['pubtator', 'bioc-xml', 'bioc-json'] as const)('%s reads back as the same document', async (format) => {
  const { documents, problems, warnings } = await readAll(render(format));
  expect([documents.length, problems, warnings]).toEqual([2, [], []]);
  expect(documents[0].text.replace('\x1b', ' ')).toBe(text.replace('\x1b', ' '));
  expect(documents[0]).toMatchObject({
    pmid: '7',
    passages: document.passages,
    annotations: [
      { start: 6, end: 12, kind: 'gene', geneIds: ['5595', '5594'] },
      { start: 23, end: 27, kind: 'gene', geneIds: ['7157'] },
    ],
  });
});

it('counts code points in files', () => {
  expect(JSON.parse(render('jsonl').split('\n')[0]).mentions[0]).toMatchObject({ start: 5, end: 11 });
  expect(render('pubtator')).toContain('7\t5\t11\tERK1/2\tGene\t5595;5594\n');
  expect(render('bioc-xml')).toContain('<location offset="5" length="6"/>');
  expect(JSON.parse(render('bioc-json')).documents[0].passages[1].offset).toBe(14);
});

it('keeps input from acting in a spreadsheet or a terminal', () => {
  expect(render('tsv').split('\n', 2)).toEqual([
    'id\tgene_id\tsymbol\tconfidence\tmentions\ttexts',
    "7\t7157\tTP53\t0.98\t1\t'-p53",
  ]);
  expect(render('genelist').split('\n')[0]).toBe("7\t7157\t'-p53");
  expect(render('table')).toMatch(/^7 +7157 +TP53 +0\.98 +-p53$/m);
  expect(render('table')).not.toContain('\x1b');
});

it.each(OUTPUT_FORMATS.filter((format) => format !== 'jsonl'))(
  '%s leaves out an accepted mention whose gene a high threshold rejects',
  (format) => {
    const strict = { ...result, genes: result.genes.slice(0, 2), rejectedGenes: result.genes.slice(2) };
    const written = createWriter(format).record(document, strict);
    expect(written).toContain('5595');
    expect(written).not.toContain('5594');
  },
);

it('annotates a gene that only a low threshold lets through', () => {
  const lowered = { ...result, genes: result.rejectedGenes, rejectedGenes: [] };
  expect(
    createWriter('pubtator')
      .record(document, lowered)
      .match(/\tGene\t\d+/g),
  ).toEqual(['\tGene\t6098']);
});

it('chooses a format by extension', () => {
  const names = ['a.JSONL.gz', 'a.bioc.xml', 'a.json', 'a.PubTator', 'a.tsv', 'a.xlsx', 'tsv'];
  expect(names.map(formatForPath)).toEqual(['jsonl', 'bioc-xml', 'bioc-json', 'pubtator', 'tsv', undefined, undefined]);
});

describe('saved results', () => {
  const schema = JSON.parse(readFileSync(bundledPath('schema/result.schema.json'), 'utf8'));
  const isValid = new Ajv2020().compile(schema);

  it('follow the schema, and read back unchanged', async () => {
    expect(
      render('jsonl')
        .trim()
        .split('\n')
        .map((line) => isValid(JSON.parse(line))),
    ).toEqual([true, true, true]);
    expect(schema.$defs.mention.properties.reason.enum).toEqual(REJECTION_REASONS);
    expect(await collect(readResults(inMemory(render('jsonl'))))).toEqual([result, deletion, empty]);
  });

  it.each([
    { id: 7 },
    { pmid: 'x' },
    { version: 1.5 },
    { model: undefined },
    { genes: [{ geneId: '1', symbol: 'A', confidence: 2 }] },
    { rejectedGenes: [null] },
    { mentions: [{ start: 0 }] },
  ])('are refused by schema and reader alike with %j', async (change) => {
    const line = JSON.stringify({ ...result, ...change });
    expect(isValid(JSON.parse(line))).toBe(false);
    await expect(collect(readResults(inMemory(`\n${line}`)))).rejects.toThrow(
      `in, line 2: the result's "${Object.keys(change)[0]}"`,
    );
  });

  it('of a later schema or another format stop the file', async () => {
    const read = (content: string) => collect(readResults(inMemory(content), { onProblem: () => {} }));
    await expect(read(JSON.stringify({ ...result, schema: 2 }))).rejects.toThrow(/schema 2.*upgrade/);
    await expect(read(render('tsv'))).rejects.toThrow(/not genepin's JSONL/);
    await expect(read(render('bioc-json'))).rejects.toThrow(/not genepin's JSONL/);
  });
});
