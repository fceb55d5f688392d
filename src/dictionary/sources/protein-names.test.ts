import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseProteinNames } from './protein-names.js';

test.each([
  ['Kinase 1 (K1) (EC 2.7.1.-) (Fragment)', ['Kinase 1', 'K1']],
  ['Reductase (quinone) subunit (Ligand (C-C motif) 8)', ['Reductase (quinone) subunit', 'Ligand (C-C motif) 8']],
  ['Dismutase [Cu-Zn] (EC 1.15.1.n1) (CD antigen CD999)', ['Dismutase [Cu-Zn]', 'CD999']],
  ['Exchanger for Ca(2+)', ['Exchanger for Ca(2+)']],
  ['Carrier (Na(+)/H(+) carrier) (NHC(2))', ['Carrier', 'Na(+)/H(+) carrier', 'NHC(2)']],
  ['Never closed (oops', ['Never closed (oops']],
  ['Never opened)', ['Never opened)']],
])('%s', (cell, whole) => {
  expect(parseProteinNames(cell)).toEqual({ whole, parts: [] });
});

test('lists of parts', () => {
  const cell = 'Pro-X (PX) [Cleaved into: Head (H; long); Tail(1-9) (T)] [Includes: Ligase [ATP] (EC 6.1.1.1)]';
  expect(parseProteinNames(cell)).toEqual({
    whole: ['Pro-X', 'PX'],
    parts: ['Head', 'H; long', 'Tail(1-9)', 'T', 'Ligase [ATP]'],
  });
});

test('reads back any names that are written in its way', () => {
  const name = fc.stringMatching(/^[a-z]{1,5}(\(\d\+\)| \([a-z]\) [a-z]| \[[a-z]\])?$/);
  fc.assert(
    fc.property(fc.array(name, { minLength: 1 }), (names) => {
      const cell = names.map((text, i) => (i ? `(${text})` : text)).join(' ');
      expect(parseProteinNames(`${cell} [Includes: ${cell}; ${cell}]`)).toEqual({
        whole: names,
        parts: [...names, ...names],
      });
    }),
    { seed: 1 },
  );
});
