import { expect, it } from 'vitest';
import { readGold, readPredictions } from './gold.js';
import { inMemory, SAMPLES } from './test-support.js';

const goldOf = async (content: string) =>
  Object.fromEntries([...(await readGold(inMemory(content)))].map(([id, genes]) => [id, [...genes]]));

it.each([
  '11\t7157\tp53\tTP53\n11\t672\t"breast, cancer\n12\t672\n11\t672\n',
  '\uFEFFPMID,GeneID\r\nPMID:11,7157\r\n\r\nPMID: 11,672\r\n"12","672"\r\n',
  'Gold list, 2024;\n;\nEntrez Gene ID;Note;PubMed ID\n7157;a, b;11\n672;;11\n672.0;;12\n',
  'Checked,2024\nPMID,ID,excerpt\n11,7157,p53\n11,672,x\n12,672,x',
  'paper\twhat\n11\t7157; 672\n# second\n12\tNCBIGene:672',
  'Our gold\n11 7157 p53, a protein\n11  672\n12 672',
  'id\tgene\tgene_id\n11\tTP53\t7157\n11\tBRCA1\t672\n12\tBRCA1\t672',
  '11|t|a b c d\n11\t0\t1\ta\tGene\t7157,22059(Tax:10090)\n11\t2\t3\tb\tGene\t672(Tax:9606)\n11\t4\t5\tc\tFamilyName\t1\n\n12|t|a\n12\t0\t1\ta\tGene\t672',
])('reads gold saved as %j', async (content) => {
  expect(await goldOf(content)).toEqual({ 11: ['7157', '672'], 12: ['672'] });
});

it('keeps documents without genes', async () => {
  expect(await goldOf(SAMPLES.PubTator)).toEqual({ 11: ['5728'], 12: [] });
  expect(await goldOf('12\n11\t5728')).toEqual({ 11: ['5728'], 12: [] });
});

it.each([
  ['11\tTP53\n12\t672', /line 1: "TP53" is not an Entrez Gene ID/],
  ['11\t1\n1.2E+07\t672', /line 2: a spreadsheet has rounded/],
  ['11\t1\n12\t7,157', /line 2: "7,157" .* thousands/],
  ['11\t1\n12,672', /line 2: .* not separated like/],
  ['11\t1\n#REF!\t672', /line 2: the row has no document's ID/],
  ['Some prose.', /is not a gene list/],
  [SAMPLES['PubMed XML'], /holds no gene labels/],
  ['', /is empty/],
])('refuses %j', async (content, message) => {
  await expect(goldOf(content)).rejects.toThrow(message);
});

it('takes the current record of each document from results, with its rejected genes', async () => {
  const gene = (geneId: string) => ({ geneId, symbol: 'S', confidence: 0.5 });
  const result = (id: string, version: number, geneId: string) => ({
    id,
    pmid: id,
    version,
    schema: 1,
    model: 'm',
    dictionary: 'd',
    genes: [gene(geneId)],
    rejectedGenes: [gene('9')],
    mentions: [],
  });
  const lines = [result('1', 2, '5'), result('1', 1, '6'), result('2', 1, '7'), { id: '2', pmid: '2', deleted: true }];
  expect([...(await readPredictions(inMemory(lines.map((line) => JSON.stringify(line)).join('\n'))))]).toEqual([
    [
      '1',
      [
        { ...gene('5'), accepted: true },
        { ...gene('9'), accepted: false },
      ],
    ],
  ]);
});
