import { expect, test } from 'vitest';
import { Dictionary } from '../dictionary/dictionary.js';
import { packDictionary } from '../dictionary/pack.js';
import { REFERENCE_GENES, sampleGene } from '../dictionary/sources/test-samples.js';
import { lookupName } from './lookup.js';

const genes = [
  ...REFERENCE_GENES,
  sampleGene('1', { symbol: ['RARE1'], alias: ['p21', 'Twin', 'CAP', 'mine'] }, 3),
  sampleGene('2', { symbol: ['RARE2'], alias: ['TWIN', 'CAP', 'ROS', 'solo'] }, 3),
  sampleGene('3', { symbol: ['BCC7'], added: ['Mine'] }, 0),
  sampleGene('4', { symbol: ['MARCHF1'], alias: ['MARCH1'] }, 40),
  sampleGene('5', { symbol: ['MTARC1'], alias: ['MARC1'] }, 30),
  sampleGene('6', { symbol: ['POU5F1'], alias: ['OCT4'] }, 900),
  sampleGene('7', { symbol: ['TNF'], alias: ['TNF-alpha'] }, 5000),
  sampleGene('8', { symbol: ['FAMOUS1'], function: ['lipid flippase'] }, 9000),
  sampleGene('9', { symbol: ['RARE3'], 'other-name': ['Lipid Flippase'] }, 0),
];
const blocked = [{ text: 'ros' }, { text: 'CAP', geneId: '1' }, { text: 'solo', geneId: '2' }];
const dictionary = Dictionary.open(
  packDictionary({ name: 'test', taxon: '9606', sources: [], genes, blocked }),
  'test',
);

test.each([
  ['TNFα', 'unique', ['TNF']],
  ['p21', 'ambiguous', ['CDKN1A', 'RARE1']],
  ['Twin', 'ambiguous', ['RARE1', 'RARE2']],
  ['TWIN', 'ambiguous', ['RARE2', 'RARE1']],
  ['BCC7', 'ambiguous', ['BCC7', 'TP53']],
  ['mine', 'ambiguous', ['BCC7', 'RARE1']],
  ['lipid flippase', 'ambiguous', ['RARE3', 'FAMOUS1']],
  ['1-Mar', 'date', ['MARCHF1', 'MTARC1']],
  ['5-Jan', 'date', []],
  ['Oct-4', 'unique', ['POU5F1']],
  ['4-Oct', 'date', ['POU5F1']],
  ['ROS', 'blocked', []],
  ['CAP', 'unique', ['RARE2']],
  ['solo', 'blocked', []],
  ['ROS protein', 'unknown', []],
  ['7157', 'unique', ['TP53']],
  ['53', 'unknown', []],
  ['cyclin dependant kinase inhibtor', 'near', ['CDKN1A']],
  ['banana', 'unknown', []],
  ['', 'unknown', []],
])('%s is %s', (name, status, symbols) => {
  const result = lookupName(dictionary, name);
  expect(result.status).toBe(status);
  expect(result.candidates.map(({ symbol }) => symbol)).toEqual(symbols);
});

test('a near match says which name it matched, and how well', () => {
  const { status, candidates } = lookupName(dictionary, 'cyclin kinase inhibitor 1A');
  expect(status).toBe('near');
  expect(candidates[0]).toMatchObject({ geneId: '1026', kind: 'name', match: 'near' });
  expect(candidates[0].matchedName).toBe('cyclin dependent kinase inhibitor 1A');
  expect(candidates[0].score).toBeLessThan(1);
});

test('refuses a text that is too long for a name', () => {
  expect(() => lookupName(dictionary, 'a'.repeat(1001))).toThrow('limit 1000');
});
