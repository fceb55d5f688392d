import { expect, test } from 'vitest';
import { BASELINE_NAMES, baselineScorer } from './baselines.js';

const rejected = { confidence: 0.95, accepted: false };
const bag = [{ confidence: 0.6, accepted: true }, rejected, { confidence: 0.9, accepted: true }];

test.each([
  ['soft-or', 0.9],
  ['noisy-or', 0.96],
  ['soft-count', 1.5],
  ['weighted-majority', 4 / 3],
])('%s', (name, expected) => {
  expect(baselineScorer(name)(bag)).toBeCloseTo(expected, 12);
});

test('no combination draws an accepted instance evenly, and by its seed', () => {
  const draws = (seed) => Array(1000).fill(bag).map(baselineScorer('no-combination', seed));
  expect(new Set(draws(1))).toEqual(new Set([0.6, 0.9]));
  expect(draws(1).filter((score) => score === 0.6).length / 1000).toBeCloseTo(0.5, 1);
  expect(draws(1)).toEqual(draws(1));
  expect(draws(1)).not.toEqual(draws(2));
});

test.each(BASELINE_NAMES)('%s gives 0 where nothing is accepted', (name) => {
  expect([[], [rejected]].map(baselineScorer(name))).toEqual([0, 0]);
});
