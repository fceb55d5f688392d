import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromBytes, fromCodePoints, toCodePoints } from './offsets.js';
import { readAll } from './test-support.js';

it('converts offsets as slicing does', () => {
  const property = fc.property(fc.array(fc.constantFrom('a', 'β', '‐', '𝛃')), fc.nat(), (characters, pick) => {
    const count = pick % (characters.length + 1);
    const [text, before] = [characters.join(''), characters.slice(0, count).join('')];
    expect(toCodePoints(text)(before.length)).toBe(count);
    expect(fromCodePoints(text)(count)).toBe(before.length);
    expect(fromBytes(text)(Buffer.byteLength(before))).toBe(before.length);
  });
  fc.assert(property, { seed: 1 });
});

it("reads PubTator's kinds, IDs and species", async () => {
  const rows = [
    '2\t6\tERKs\tFamilyName',
    '7\t11\tBcl2\tGene\t596,12043(Tax:10090)',
    '7\t11\tB-cell lymphoma 2\tGeneOrGeneProduct\t1;2',
    '13\t17\tmice\tSpecies\t10090',
    '1\t4\tfar\tGene\t3',
    '500\t503\tfar\tGene\t3',
    'Association\t596\t1',
  ];
  const { documents, warnings } = await readAll(
    `5|t|𝛃 ERKs\n5|a|Bcl2 mice\n${rows.map((row) => `5\t${row}\n`).join('')}`,
  );
  expect(documents[0].annotations).toEqual([
    { start: 3, end: 7, kind: 'family', geneIds: [] },
    { start: 8, end: 12, kind: 'gene', geneIds: ['596'] },
    { start: 8, end: 12, kind: 'gene', geneIds: ['12043'], taxon: '10090' },
    { start: 8, end: 12, kind: 'gene', geneIds: ['1', '2'] },
    { start: 13, end: 17, kind: 'other', geneIds: [] },
  ]);
  expect(warnings).toEqual([expect.stringContaining('left out 2 annotations')]);
});

it.each([
  ['code points', 8],
  ['string indices', 10],
  ['bytes', 15],
  ['nothing known', 12],
])('places a BioC annotation that counts %s', async (_unit, offset) => {
  const annotations = [
    { infons: { type: 'Gene', 'NCBI Gene': '7157' }, text: 'p53', locations: [{ offset: 100 + offset, length: 3 }] },
  ];
  const passages = [
    { infons: { type: 'front', 'article-id_pmid': '9' }, offset: 0, text: 'T' },
    { offset: 100, sentences: [{ offset: 100, text: 'p53 𝛃𝛃β p53', annotations }] },
    { infons: { section_type: 'REF' }, offset: 200, text: 'Cited.' },
  ];
  expect((await readAll(JSON.stringify({ id: '1', passages }))).documents).toMatchObject([
    {
      id: '1',
      pmid: '9',
      text: 'T p53 𝛃𝛃β p53',
      annotations: [{ start: 12, end: 15, kind: 'gene', geneIds: ['7157'] }],
    },
  ]);
});
