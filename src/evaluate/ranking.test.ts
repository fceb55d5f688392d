import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrationBins, expectedCalibrationError } from './calibration.js';
import { averagePrecision, breakEvenPoint, precisionRecallCurve } from './ranking.js';

const ranked = (labels) => labels.map((positive, i) => ({ score: -i - 1, positive: Boolean(positive) }));
const orders = (items) =>
  items.length === 0 ? [[]] : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

test('a ranking without ties', () => {
  const items = ranked([1, 0, 1, 0]);
  expect(averagePrecision(items)).toBeCloseTo((1 + 2 / 3) / 2);
  expect(breakEvenPoint(items)).toBe(0.5);
  expect(averagePrecision(items, 5)).toBeCloseTo((1 + 2 / 3) / 5);
  expect(breakEvenPoint(items, 5)).toBe(0.4);
});

test('the curve has one point for each score', () => {
  expect(precisionRecallCurve([...ranked([1, 0]), { score: -2, positive: true }], 4)).toEqual([
    { threshold: -1, precision: 1, recall: 0.25 },
    { threshold: -2, precision: 2 / 3, recall: 0.5 },
  ]);
});

test('ties give the mean over all their orders', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ score: fc.nat(2), positive: fc.boolean() }), { maxLength: 5 }), (items) => {
      const untied = orders(items).map((order) =>
        ranked(order.sort((a, b) => b.score - a.score).map((i) => i.positive)),
      );
      for (const measure of [averagePrecision, breakEvenPoint]) {
        expect(measure(items)).toBeCloseTo(untied.reduce((sum, order) => sum + measure(order), 0) / untied.length, 10);
      }
    }),
    { seed: 1 },
  );
});

test('calibration leaves out confidences below 0.1 and puts 1 in the last bin', () => {
  const items = [
    { confidence: 0.09, positive: true },
    { confidence: 0.1, positive: false },
    { confidence: 0.9, positive: false },
    { confidence: 1, positive: true },
  ];
  expect(calibrationBins(items)).toEqual([
    { from: 0.1, to: 0.2, count: 1, meanConfidence: 0.1, positiveShare: 0 },
    { from: 0.9, to: 1, count: 2, meanConfidence: 0.95, positiveShare: 0.5 },
  ]);
  expect(expectedCalibrationError(items)).toBeCloseTo((0.1 + 2 * 0.45) / 3);
});
