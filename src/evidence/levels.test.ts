import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitLevels, levelOf, levelsLogLikelihoodRatio } from './levels.js';

const levels = { edges: [0.2, 0.8], positive: [0.01, 0.19, 0.8], negative: [0.85, 0.14, 0.01] };
const ratios = levels.positive.map((chance, level) => chance / levels.negative[level]);

/** For each m, the mean likelihood ratio over all choices of m positive instances. */
function slowWhole(histogram) {
  let means = [1];
  for (const ratio of histogram.flatMap((count, level) => Array(count).fill(ratios[level]))) {
    const n = means.length;
    means = [...means, 0].map((mean, m) => ((n - m) * mean + m * ratio * (means[m - 1] ?? 0)) / n);
  }
  return Math.log(means.slice(1).reduce((sum, mean) => sum + mean) / (means.length - 1));
}

function slowFractional(histogram) {
  const n = histogram.reduce((sum, count) => sum + count);
  const steps = 20_000;
  let integral = 0;
  for (let q = 0.5 / steps; q < 1; q += 1 / steps) {
    integral += histogram.reduce((product, count, i) => product * (1 - q + q * ratios[i]) ** count, 1 / steps);
  }
  return Math.log(((n + 1) * integral - 1) / n);
}

const histograms = (most) => fc.array(fc.nat(most), { minLength: 3, maxLength: 3 }).filter((h) => h.some(Boolean));

test('whole counts give the exact mean over m', () => {
  fc.assert(
    fc.property(fc.oneof(histograms(8), histograms(120)), (histogram) => {
      expect(levelsLogLikelihoodRatio(histogram, levels, 'uniform')).toBeCloseTo(slowWhole(histogram), 9);
    }),
    { seed: 1 },
  );
});

test.each([[[1.3, 0, 0]], [[0, 0, 1.3]], [[0.4, 0, 0.2]], [[2.5, 1.7, 1.1]], [[20.5, 7.2, 0.3]]])(
  'fractional counts %j give the integral',
  (histogram) => {
    expect(levelsLogLikelihoodRatio(histogram, levels, 'uniform')).toBeCloseTo(slowFractional(histogram), 3);
  },
);

test('a huge bag of the lowest level gives the geometric series', () => {
  const expected = Math.log(ratios[0] / (1 - ratios[0]) / 1e7);
  expect(levelsLogLikelihoodRatio([1e7, 0, 0], levels, 'uniform')).toBeCloseTo(expected, 7);
});

test('with all instances positive the ratios multiply', () => {
  expect(levelsLogLikelihoodRatio([1, 0, 1.5], levels, 'all')).toBeCloseTo(Math.log(ratios[0] * 80 ** 1.5));
});

test('an edge belongs to the level above it', () => {
  expect([0, 0.2, 0.79, 0.8, 1].map((confidence) => levelOf(levels, confidence))).toEqual([0, 1, 1, 2, 2]);
});

test('fitting counts weights and adds a half', () => {
  const instances = [
    { confidence: 0.9, positive: true, weight: 3 },
    { confidence: 0.1, positive: false },
  ];
  expect(fitLevels(instances, [0.5])).toEqual({ edges: [0.5], positive: [0.125, 0.875], negative: [0.75, 0.25] });
});

test('fitted chances add up to one, and their ratio never falls', () => {
  const instance = fc.record({ confidence: fc.nat(100).map((percent) => percent / 100), positive: fc.boolean() });
  fc.assert(
    fc.property(fc.array(instance, { maxLength: 60, size: 'max' }), (instances) => {
      const { positive, negative } = fitLevels(instances, [0.1, 0.3, 0.5, 0.9]);
      for (const chances of [positive, negative]) expect(chances.reduce((a, b) => a + b)).toBeCloseTo(1);
      for (let i = 1; i < 5; i++) {
        expect(positive[i] / negative[i]).toBeGreaterThan(positive[i - 1] / negative[i - 1] - 1e-12);
      }
    }),
    { seed: 1 },
  );
});
