import { expect, test } from 'vitest';
import { Matcher } from './matcher.js';
import { dictionaryOf } from './test-support.js';
import { settleTie } from './ties.js';

const dictionary = dictionaryOf([
  ['ALPHA1', 'p40', 'CAP'],
  ['BETA1', 'P40', 'p40-phox', 'CAP'],
  ['GAMMA1', 'p40 p40 p40 adaptor'],
]);

function winner(mention, rule) {
  const match = settleTie(mention, new Matcher(dictionary, 'jaro').topTen(mention), rule, dictionary);
  return match && dictionary.symbol(match.gene);
}

test.each(['discard', 'substring'])('%s keeps a clear winner, and invents none', (rule) => {
  expect(winner('p40-phox', rule)).toBe('BETA1');
  expect(winner('unknown', rule)).toBeUndefined();
});

test('discard drops a tie', () => {
  expect(winner('p40', 'discard')).toBeUndefined();
});

test('substring takes the tied gene whose names hold the mention most often, in any case', () => {
  expect(winner('p40', 'substring')).toBe('BETA1');
  expect(winner('P40', 'substring')).toBe('BETA1');
});

test('substring drops a tie that stands', () => {
  expect(winner('CAP', 'substring')).toBeUndefined();
  expect(winner('p 40', 'substring')).toBeUndefined();
});
