import { expect, it } from 'vitest';
import { findDefinitions } from './abbreviations.js';

it.each([
  ['We studied the glucocorticoid receptor (GR) in cells.', [['GR', 'glucocorticoid receptor']]],
  ['Here TERT (telomerase reverse transcriptase) rose.', [['TERT', 'telomerase reverse transcriptase']]],
  ['In type 2 diabetes mellitus (DM2; n = 5) it fell.', [['DM2', '2 diabetes mellitus']]],
  ['Of glycogen synthase kinase (GSK3) we know little.', [['GSK3', 'glycogen synthase kinase']]],
  ['The level of heat shock factor [HSF] rose.', [['HSF', 'heat shock factor']]],
  ['It rose in all groups (P < 0.05) at once (XYZ).', []],
  ['Cells ate. The rest (CAT) slept.', []],
])('reads %s', (text, expected) => {
  const found = findDefinitions(text).map(({ short, long }) =>
    [short, long].map(({ start, end }) => text.slice(start, end)),
  );
  expect(found).toEqual(expected);
});
