import { expect, it } from 'vitest';
import { calibrate, fitLogistic } from './regression.js';

it('gives the log odds ratio of a two-by-two table', () => {
  const cells = [
    [0, true, 10],
    [0, false, 30],
    [1, true, 24],
    [1, false, 8],
  ];
  const examples = cells.flatMap(([x, label, count]) => Array(count).fill({ x, label }));
  const { intercept, weights } = fitLogistic(
    examples.map(({ x }) => [x]),
    examples.map(({ label }) => label),
    1,
    1e-9,
  );
  expect(intercept).toBeCloseTo(Math.log(1 / 3), 6);
  expect(weights[0]).toBeCloseTo(Math.log(9), 6);
});

it('stays finite when the classes are separable', () => {
  const { slope } = calibrate([-2, -1, 1, 2], [false, false, true, true]);
  expect(slope).toBeGreaterThan(1);
  expect(slope).toBeLessThan(10);
});
