import { expect, test } from 'vitest';
import { ROUTES } from '../match/reading.js';
import { REWRITES } from '../text/variants.js';
import { featureValue, routeInWords } from './codes.js';

const shown = (feature, value) => featureValue({ feature, value, says: '', logOdds: 1 });

test("a route's code gets that route's words", () => {
  expect(ROUTES.map((_, code) => shown('route', code))).toEqual(ROUTES.map(routeInWords));
});

test("a rewrite's code gets that rewrite's words", () => {
  expect(Object.fromEntries(Object.keys(REWRITES).map((name, code) => [name, shown('rewrite', code)]))).toEqual({
    affix: 'an affix',
    'micro-rna': 'the form of a microRNA',
    aside: 'words in brackets',
    'size-and-name': 'a size',
    shortened: 'a word cut to its initial',
    singular: 'a plural',
  });
});

test.each([
  ['name-kind', 4, 'alias'],
  ['rewrite', -1, 'nothing'],
  ['mark-after', 2, 'a slash'],
  ['is-member', -1, 'no'],
  ['is-member', 0, 'yes'],
  ['score', 0.8765, '0.88'],
  ['length', 12, '12'],
])('%s %d is shown as %s', (feature, value, words) => {
  expect(shown(feature, value)).toBe(words);
});
