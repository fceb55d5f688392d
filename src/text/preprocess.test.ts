import { expect, test } from 'vitest';
import { preprocessedTokens } from './preprocess.js';

test.each([
  ['Bcl-2 (rat)', 'bcl2'],
  ['recombinant human TERT protein', 'tert'],
  ['hTERT mRNA', 'tert'],
  ['IKKbeta', 'ikkb'],
  ['histone deacetylase II', 'histone deacetylase 2'],
  ['the Src family kinases', 'src family kinases'],
])('%s gives %s', (name, tokens) => {
  expect(preprocessedTokens(name).join(' ')).toBe(tokens);
});
