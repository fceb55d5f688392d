import { expect, test } from 'vitest';
import { initialisms } from './initialisms.js';
import { nameKey } from './keys.js';

test.each([
  ['focal adhesion kinase', 'FAK'],
  ['TGF-beta type I receptor', 'TGFBR1'],
  ['TGF-beta type I receptor', 'TGFB1R'],
  ['bone morphogenetic protein 4', 'BMP4'],
  ['signal transducer and activator of transcription 3', 'STAT3'],
  ['estrogen receptor alpha', 'ERα'],
  ['colony stimulating factor 1 (macrophage)', 'CSF1'],
])('%s can be %s', (name, symbol) => {
  expect(initialisms(name)).toContain(nameKey(symbol));
});

test.each(['BRCA1', 'IL-6', 'thrombospondin', 'leptin receptor', ''])('"%s" has none', (name) => {
  expect(initialisms(name)).toEqual([]);
});

test('shorter keys come on request, each once', () => {
  expect(initialisms('leptin receptor', 2)).toEqual(['lr']);
});
