import { expect, it } from 'vitest';
import { splitComposite, widenToComposite } from './composites.js';

it.each([
  ['JNK1/2', ['JNK1', 'JNK2']],
  ['TLR-2, -4 and -9', ['TLR-2', 'TLR-4', 'TLR-9']],
  ['hHR23A and -B', ['hHR23A', 'hHR23B']],
  ['FGFR1-3', ['FGFR1', 'FGFR2', 'FGFR3']],
  ['HOXA9-HOXA11', ['HOXA9', 'HOXA10', 'HOXA11']],
  ['freac-1 to freac-3', ['freac-1', 'freac-2', 'freac-3']],
  ['CYP2C9/2C19', ['CYP2C9', 'CYP2C19']],
  ['GSK3alpha/beta', ['GSK3alpha', 'GSK3beta']],
  ['HIF-1/2alpha', ['HIF-1alpha', 'HIF-2alpha']],
  ['IL-1beta and -6', ['IL-1beta', 'IL-6']],
  ['cyclins D1 and D2', ['cyclin D1', 'cyclin D2']],
  ['alpha- and beta-catenin', ['alpha-catenin', 'beta-catenin']],
  ['type 1 and type 2 CRF receptors', ['type 1 CRF receptor', 'type 2 CRF receptor']],
  ['factors V and VIII', ['factor V', 'factor VIII']],
  ['PI3K/AKT', []],
  ['IL-6', []],
  ['miR-21-5p', []],
  ['GENE1-99', []],
])('splits %s', (text, parts) => {
  expect(splitComposite(text)).toEqual(parts);
});

it.each([
  ['Both [Smad2]/3 rose', 'Smad2/3'],
  ['[caspase-3], -8, and -9 were', 'caspase-3, -8, and -9'],
  ['soluble E- and [P-selectin] fell', 'E- and P-selectin'],
  ['[IL-6] and 24 h later', 'IL-6'],
  ['[CDK4] and a cyclin', 'CDK4'],
  ['[BRCA1], 45% had', 'BRCA1'],
])('widens %s', (marked, whole) => {
  const text = marked.replace(/[[\]]/g, '');
  const { start, end } = widenToComposite(text, { start: marked.indexOf('['), end: marked.indexOf(']') - 1 });
  expect(text.slice(start, end)).toBe(whole);
});
