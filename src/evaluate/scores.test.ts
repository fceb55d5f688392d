import { expect, test } from 'vitest';
import { scoreMentions } from './mentions.js';
import { bootstrapIntervals, listErrors, scoreGenes } from './scores.js';

const sets = (entries) => new Map(Object.entries(entries).map(([id, genes]) => [id, new Set(genes)]));
const gold = sets({ a: ['1', '2'], b: ['3'] });
const predictions = sets({ a: ['1', '3'], c: ['4', '5'] });

test('pools pairs, also of documents that one side lacks', () => {
  expect(scoreGenes(gold, predictions)).toEqual({ tp: 1, fp: 3, fn: 2, precision: 1 / 4, recall: 1 / 3, f1: 2 / 7 });
  expect(listErrors(gold, predictions).map((error) => Object.values(error).join(' '))).toEqual([
    'a 3 fp',
    'a 2 fn',
    'b 3 fn',
    'c 4 fp',
    'c 5 fp',
  ]);
});

test('nothing predicted scores 0', () => {
  expect(scoreGenes(gold, new Map())).toMatchObject({ precision: 0, recall: 0, f1: 0 });
});

test('the bootstrap gives the binomial interval for one gene a document, in any order', () => {
  const truth = Array.from({ length: 400 }, (_, i) => [`d${i}`, new Set(['1'])]);
  const found = new Map(truth.slice(0, 320));
  const { recall, precision } = bootstrapIntervals(new Map(truth), found);
  expect(recall[0]).toBeCloseTo(0.8 - 1.96 * 0.02, 2);
  expect(recall[1]).toBeCloseTo(0.8 + 1.96 * 0.02, 2);
  expect(precision).toEqual([1, 1]);
  expect(bootstrapIntervals(new Map(truth.toReversed()), found).recall).toEqual(recall);
});

test('a mention is found once, by its span or an overlapping alternative', () => {
  const spans = (...pairs) => pairs.map(([start, end]) => ({ start, end }));
  const sentence = { mentions: spans([0, 9], [20, 25]), alternatives: spans([0, 4], [5, 9], [30, 33]) };
  expect(scoreMentions([sentence], [spans([0, 4], [5, 9], [20, 24], [30, 33])])).toMatchObject({ tp: 1, fp: 1, fn: 1 });
  expect(scoreMentions([sentence], [sentence.mentions])).toMatchObject({ tp: 2, fp: 0, fn: 0 });
});
