import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { buildDictionary, checkWritable, saveDictionary } from './build.js';
import { Dictionary } from './dictionary.js';
import { GENE_INFO, geneInfoRow, HGNC, REFERENCE, SampleFolder, tsv } from './sources/test-samples.js';

const folder = new SampleFolder();
afterAll(() => folder.remove());
const reference = folder.write('reference', REFERENCE);
const geneInfo = folder.write('a', gzipSync(GENE_INFO));
const hgnc = folder.write('b', HGNC);
const uniprot = folder.write(
  'c',
  tsv(
    ['Entry', 'Entry Name', 'Protein names', 'Gene Names'],
    ['Q00001', 'A_HUMAN', 'Septin-2 (EC 3.6.5.-) [Cleaved into: Ringin (RG); Short chain]', 'SEPTIN2 KIAA0158'],
    ['Q00002', 'B_HUMAN', 'Guardian (GRD) [Cleaved into: Short chain]', 'TP53'],
    ['Q00003', 'B_MOUSE', 'Mouse guardian', 'TP53'],
  ),
);
const mouse = folder.write('mouse', tsv(geneInfoRow('7157', 'Trp53', { taxon: '10090' })));

async function build(paths: string[], warn?: (message: string) => void) {
  const contents = Dictionary.open(await buildDictionary(paths, { reference, warn }), 'built').contents();
  const gene = (id: string) => contents.genes.find(({ geneId }) => geneId === id)!;
  const names = (id: string) => gene(id).names.map(({ text, kind, source }) => `${text} / ${kind} / ${source}`);
  return { ...contents, gene, names };
}

describe('gene_info', () => {
  test('gives the real genes of its main taxon, with the statistics of the reference', async () => {
    const { genes, gene, names, sources } = await build([geneInfo]);
    expect(genes.map(({ symbol }) => symbol)).toEqual(['MT-CO1', 'SEPT2', 'TP53']);
    expect(gene('7157')).toMatchObject({ band: '17p13.1', statistics: { citations: 9000 } });
    expect(names('4512')).toEqual(['MT-CO1 / symbol / gene_info', 'COX1 / alias / gene_info']);
    expect(names('4735')).toContain('ring, filament protein / other-name / gene_info');
    expect(sources).toMatchObject([{ name: 'gene_info', file: 'a', date: '2022-11-06' }]);
  });

  test('reads the same with the old header, CRLF and a byte-order mark', async () => {
    const old = GENE_INFO.replace(/.*/, '\ufeff#Format: tax_id GeneID (tab is used, pound sign - comment)');
    const { genes } = await build([folder.write('old', old.replaceAll('\n', '\r\n'))]);
    expect(genes).toEqual((await build([geneInfo])).genes);
  });

  test('of another species takes no human statistics', async () => {
    const { name, taxon, gene } = await build([mouse]);
    expect([name, taxon, gene('7157').statistics]).toEqual(['taxon-10090', '10090', undefined]);
  });

  test('of a later date gives the symbol', async () => {
    const later = folder.write('z', tsv(geneInfoRow('4735', 'SEPTIN2', { date: '20240101' })));
    expect((await build([geneInfo, later])).gene('4735').symbol).toBe('SEPTIN2');
  });
});

describe('merging', () => {
  test("takes HGNC's symbol, and keeps the other with every name's kind and source", async () => {
    const { genes, gene, names } = await build([geneInfo, hgnc, uniprot]);
    expect(genes.map(({ symbol }) => symbol)).toEqual(['MT-CO1', 'SEPTIN2', 'TP53', 'MIR21']);
    expect(names('4735')).toEqual([
      'SEPTIN2 / symbol / hgnc',
      'septin 2 / name / hgnc',
      'NEDD5 / alias / hgnc',
      'DIFF6 / alias / hgnc',
      'SEPT2 / alias / gene_info',
      'KIAA0158 / alias / uniprot',
      'ring, filament protein / other-name / gene_info',
      'Septin-2 / other-name / uniprot',
      'Ringin / other-name / uniprot',
    ]);
    expect(gene('406991').type).toBe('ncRNA');
    expect(names('406991')).toContain('MIRN21 / previous-symbol / hgnc');
  });

  test('gives the same bytes in any order', async () => {
    const one = await buildDictionary([geneInfo, hgnc, uniprot, reference], { reference });
    const other = await buildDictionary([reference, uniprot, hgnc, geneInfo], { reference });
    expect(Buffer.compare(one, other)).toBe(0);
  });

  test('joins UniProt by symbol without HGNC, and says so', async () => {
    const warnings: string[] = [];
    const { names } = await build([uniprot, geneInfo], (message) => warnings.push(message));
    expect(names('7157').filter((name) => name.endsWith('uniprot'))).toEqual([
      'Guardian / other-name / uniprot',
      'GRD / other-name / uniprot',
    ]);
    expect(warnings).toEqual([expect.stringContaining('1 of 3 proteins were joined by gene symbol')]);
  });

  test('starts from the reference when no source lists genes', async () => {
    const { names } = await build([folder.write('mine', 'name,gene_id\nGuardian,7157\n')]);
    expect(names('7157').slice(0, 2)).toEqual(['Guardian / added / user', 'TP53 / symbol / sample']);
  });
});

test('a lexicon keeps exactly its own names', async () => {
  const lexicon = tsv(
    ['7157', 'LFS1', 'guardian, of "cells"', 'P53'],
    ['5', 'new thing', 'HGNC:5', 'FLJ10001', 'NEW1'],
  );
  const { genes, gene, names } = await build([folder.write('lexicon', lexicon)]);
  expect(genes.map(({ symbol }) => symbol)).toEqual(['NEW1', 'TP53']);
  expect(names('7157')).toEqual([
    'LFS1 / alias / lexicon',
    'P53 / alias / lexicon',
    'guardian, of "cells" / other-name / lexicon',
  ]);
  expect(gene('7157').statistics?.citations).toBe(9000);
});

test('stray quotes in a lexicon swallow no names', async () => {
  const { gene } = await build([folder.write('lexicon', '5\t"first\tNEW1\tlast"\n')]);
  expect(gene('5').names.map(({ text }) => text)).toEqual(['NEW1', 'first', 'last']);
});

test.each([
  ['', 'not a dictionary source'],
  ['An abstract, not a table.\n', 'not a dictionary source'],
  ['12345\t7157\tp53\n', 'not a dictionary source'],
  ['PMID,Title\n12345,On p53\n', 'not a dictionary source'],
  ['7,157\tp53\n5\tNEW1\n', 'line 1: "7,157" is not an Entrez Gene ID'],
  [GENE_INFO.replace('9606', '9606.0'), 'line 2: the taxon must be plain digits'],
  [HGNC.split('\n')[0], 'lists no genes'],
  [`${GENE_INFO}9606\t1026\tCDK`, 'line 8: a gene_info row'],
  [GENE_INFO.replace('SEPT2', '2-Sep'), 'line 3: a spreadsheet turned the symbol into a date'],
  ['7157\tp53\nx\ty\n', 'line 2: "x" is not an Entrez Gene ID'],
  [`7157\t${'a'.repeat(1001)}\n`, 'line 1: a name is longer'],
  [gzipSync(GENE_INFO).subarray(0, 60), 'cut short'],
])('refuses bad source %#', async (contents, message) => {
  await expect(build([folder.write('bad', contents)])).rejects.toThrow(message);
});

test('refuses to mix species', async () => {
  await expect(build([mouse, hgnc])).rejects.toThrow('b is of taxon 9606 and mouse is of taxon 10090');
});

test('never writes over a source, and leaves nothing behind when it cannot write', async () => {
  const before = readdirSync(folder.path);
  expect(() => checkWritable(hgnc, [geneInfo, hgnc])).toThrow('one of the sources');
  expect(() => checkWritable(folder.path)).toThrow('folder');
  await expect(saveDictionary(join(folder.path, 'no/out'), REFERENCE)).rejects.toThrow('no such file or folder');
  expect(readdirSync(folder.path)).toEqual(before);
});
