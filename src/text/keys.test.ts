import { expect, it } from 'vitest';
import { looseKey, nameKey, nameTerms } from './keys.js';

it.each([
  ['TNF-α', 'TNFA'],
  ['NF-kappaB', 'NF-kB'],
  ['PKCtheta', 'PKC-Q'],
  ['factor VIII', 'Factor 8'],
  ['TGFβRII', 'TGFBR2'],
  ['haemoglobin A1', 'hemoglobin a-1'],
  ['oestrogen sulphotransferase', 'estrogen sulfotransferase'],
  ['tumour protein', 'tumor protein'],
  ['Nkx2.5', 'NKX2-5'],
  ['I kappa B alpha', 'IKBA'],
])('gives %s and %s one key', (a, b) => {
  expect(nameKey(a)).toBe(nameKey(b));
});

it.each([
  ['MMP1/2', 'MMP12'],
  ['Bcl-x', 'BCL10'],
  ['collagen II', 'collagen III'],
])('keeps %s and %s apart', (a, b) => {
  expect(nameKey(a)).not.toBe(nameKey(b));
});

it('lets words move, but not numbers', () => {
  const key = (name) => looseKey(nameTerms(name));
  expect(key('type II iodothyronine deiodinases')).toBe(key('deiodinase, iodothyronine, 2'));
  expect(key('interleukin 1 receptor 2')).not.toBe(key('interleukin 2 receptor 1'));
});
