import { expect, it } from 'vitest';
import { variantsOf } from './variants.js';

it.each([
  ['hMLH1', 'MLH1'],
  ['phospho-Akt1', 'Akt1'],
  ['KRASG12D', 'KRAS'],
  ['CD25hi', 'CD25'],
  ['Rad51p', 'Rad51'],
  ['human MYC gene', 'MYC'],
  ['hsa-miR-155-5p', 'MIR155'],
  ['microRNA-16', 'MIR16-1'],
  ['let-7b', 'MIRlet7b'],
  ['p27Kip1', 'Kip1'],
  ['bone morphogenetic protein (BMP)-4', 'BMP-4'],
  ['IL-7 receptor', 'IL-7 R'],
  ['procaspase-3', 'caspase-3'],
])('rewrites %s as %s', (text, variant) => {
  expect(variantsOf(text).map((found) => found.text)).toContain(variant);
});

it('leaves a plain symbol alone', () => {
  expect(variantsOf('STAT3')).toEqual([]);
});
