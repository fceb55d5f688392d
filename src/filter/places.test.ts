import { expect, test } from 'vitest';
import { tokenize, Vocabulary } from '../text/tokens.js';
import { findPlaces, locationAgreement, startsPlace } from './places.js';

const placesIn = (text) => findPlaces(tokenize(text, new Vocabulary()));

test.each([
  ['It maps to 17p13.1 in man.', [['17', 'p13']]],
  [
    'Xq28 and chromosome 7 were lost.',
    [
      ['X', 'q28'],
      ['7', ''],
    ],
  ],
  ['It lies on chromosome 3q21.', [['3', 'q21']]],
  [
    'The chromosomes Y and 9q were lost.',
    [
      ['Y', ''],
      ['9', 'q'],
    ],
  ],
  ['It maps to 11 q23.', [['11', 'q23']]],
  ['Both p53 and p21 rose in 12 patients.', []],
  ['We gave 5pg to the chromosome 45 group at 31p2.', []],
  ['Chromosome 17 was lost (n = 12 p < 0.05).', [['17', '']]],
  ['', []],
])('places in "%s"', (text, expected) => {
  expect(placesIn(text).map(({ chromosome, band }) => [chromosome, band])).toEqual(expected);
});

test('an endless list gives only its first places', () => {
  expect(placesIn('1p36, '.repeat(500))).toHaveLength(20);
});

test('a place starts with "chromosome" or a whole band', () => {
  const starters = ['chromosome', 'chromosomes', '17p13', 'Xq28'];
  expect([...starters, 'p53', 'Xq', '17', 'chromosomal', '170p1'].filter(startsPlace)).toEqual(starters);
});

test.each([
  ['17p13.1', 'at 17p13', 2],
  ['17p13.1', 'at 17p', 2],
  ['Xq28', 'at 2p11 and Xq28', 2],
  ['17p13.1', 'at 17q21', 1],
  ['17p13.1', 'on chromosome 17', 1],
  ['17p13.1', 'at 1p13', -1],
  ['1p13', 'at 17p13', -1],
  ['', 'at 17p13', 0],
])('a gene at "%s" and a text with "%s" agree by %i', (band, text, expected) => {
  expect(locationAgreement(band, placesIn(text))).toBe(expected);
});
