import { expect, test } from 'vitest';
import { compareCapped, compareMethods } from './evidence-experiments.js';

const bag = (positive, accepted, rejected) => ({
  positive,
  instances: Array.from({ length: accepted + rejected }, (_, i) => ({ confidence: 0.5, accepted: i < accepted })),
});
const bags = [bag(true, 2, 0), bag(false, 7, 1), bag(true, 0, 1)];
const scorers = { large: ({ instances }) => instances.length, small: ({ instances }) => -instances.length };

test('ranks the bags that have an accepted instance', () => {
  expect(compareMethods(bags, scorers)).toMatchObject({
    bags: 2,
    positives: 1,
    meanSize: 5,
    sizeDeviation: 3,
    methods: [
      { name: 'large', averagePrecision: 0.5, breakEven: 0 },
      { name: 'small', averagePrecision: 1, breakEven: 1 },
    ],
  });
  expect(compareMethods(bags, scorers, { includeRejected: true })).toMatchObject({ bags: 3, positives: 2 });
});

test('caps trim the bags, until one trims nothing', () => {
  const rows = compareCapped(bags, scorers, { caps: [2, 4, 8, 16] });
  expect(rows.map(({ cap, meanSize, methods }) => [cap, meanSize, methods[1].breakEven])).toEqual([
    [2, 2, 0.5],
    [4, 3, 1],
    [8, 5, 1],
  ]);
});
