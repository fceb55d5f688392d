import { expect, test } from 'vitest';
import { dictionaryOf } from '../match/test-support.js';
import { learnSynonyms } from './synonyms.js';

const HEADS = ['pump', 'channel', 'clamp', 'motor', 'anchor'];

/** Each gene has a name that both dictionaries know, and perhaps one that only the full one does. */
function learn(genes) {
  return learnSynonyms(dictionaryOf(genes), dictionaryOf(genes.map(([known]) => [known])));
}

const swapping = (count, known, other) => HEADS.slice(0, count).map((head) => [`${known} ${head}`, `${other} ${head}`]);

test("a swap that three genes show is learned, towards the lean dictionary's word", () => {
  expect(learn(swapping(3, 'renal', 'nephron'))).toEqual({ nephron: ['renal'] });
});

test('two genes are too few', () => {
  expect(learn(swapping(2, 'renal', 'nephron'))).toEqual({});
});

test('a swap that often leads to another gene is left out', () => {
  const misleading = [['renal gate'], ['ABC1', 'nephron gate']];
  expect(learn([...swapping(3, 'renal', 'nephron'), ...misleading])).toEqual({});
  expect(learn([...swapping(5, 'renal', 'nephron'), ...misleading])).toEqual({ nephron: ['renal'] });
});

test('numbers and letters are never swapped', () => {
  expect(learn(HEADS.map((head) => [`renal ${head} 1`, `renal ${head} 2`]))).toEqual({});
});

test('names that share only a number teach nothing', () => {
  expect(learn([1, 2, 3, 4].map((n) => [`renal ${n}`, `nephron ${n}`]))).toEqual({});
});

test('the synonym that more genes show comes first', () => {
  const more = ['gate', 'sensor', 'pore', 'lock'].map((head) => [`cortex ${head}`, `nephron ${head}`]);
  expect(learn([...swapping(3, 'renal', 'nephron'), ...more])).toEqual({ nephron: ['cortex', 'renal'] });
});
