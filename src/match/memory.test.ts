import { expect, test } from 'vitest';
import { nameKey } from '../text/keys.js';
import { MEMORY_MARKS, NO_RECORD, Recall, timesAsGene } from './memory.js';

const MARKS = ['', ...Object.values(MEMORY_MARKS)];
const recordOf = (seen, genes = []) => ({ seen, asGene: 0, asFamily: 0, genes });

test('recall finds each record under its own mark, and nothing else', () => {
  // Enough that some absent strings share a bit with a present one.
  const keys = Array.from({ length: 5000 }, (_, i) => `abc${i}`);
  const memory = new Map(keys.map((key, i) => [MARKS[i % MARKS.length] + key, recordOf(i + 1)]));
  const recall = new Recall(memory);
  for (const mark of MARKS)
    expect(keys.filter((key) => recall.of(mark, key) !== (memory.get(mark + key) ?? NO_RECORD))).toEqual([]);
});

test('a mark alone is a key, as for the word before the start of a text', () => {
  const recall = new Recall(new Map([[MEMORY_MARKS.before, recordOf(3)]]));
  expect(recall.of(MEMORY_MARKS.before, '').seen).toBe(3);
  expect(recall.of(MEMORY_MARKS.after, '')).toBe(NO_RECORD);
});

test('the marks differ, and no name key has one', () => {
  expect(new Set(MARKS).size).toBe(MARKS.length);
  for (const mark of Object.values(MEMORY_MARKS)) expect(nameKey(`${mark}ab${mark}1${mark}2`)).not.toContain(mark);
});

test('times as a gene are by gene ID', () => {
  const record = recordOf(9, [
    [7, 2],
    [2, 5],
  ]);
  expect([7, 2, 5].map((geneId) => timesAsGene(record, geneId))).toEqual([2, 5, 0]);
});
