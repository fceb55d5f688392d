import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sigmoid } from '../learn/logistic.js';
import { becipLogOdds, estimateRates } from './becip.js';

function binomial(k, n, p) {
  if (k < 0 || k > n) return 0;
  let chance = p ** k * (1 - p) ** (n - k);
  for (let i = 1; i <= k; i++) chance *= (n - k + i) / i;
  return chance;
}

/** The paper's double sum. */
function slowLogOdds(n, k, t, f) {
  let positive = 0;
  for (let m = 1; m <= n; m++) {
    for (let i = 0; i <= k; i++) positive += (binomial(i, m, t) * binomial(k - i, n - m, f)) / n;
  }
  return Math.log(positive / binomial(k, n, f));
}

test.each([
  [3, 1, 0.39, 0.0002, 0.99861915, 0.998624267],
  [1000, 1, 0.39, 0.0002, 0.0141853119, 8.34296656e-212],
  [3, 1, 0.35, 0.019, 0.884405408, 0.88995622],
  [1000, 1, 0.35, 0.019, 0.0021152491, 4.87999478e-178],
  [10, 5, 0.35, 0.019, 0.99998738, 0.999996308],
  [1, 1, 0.8, 0.1, 0.888888889, 0.888888889],
  [4, 0, 0.8, 0.1, 0.0665149036, 0.00243272009],
  [40, 6, 0.8, 0.1, 0.214254543, 1.61925204e-17],
])('n %d, k %d, t %d, f %d gives the values from exact fractions', (n, k, t, f, uniform, all) => {
  expect(sigmoid(becipLogOdds({ n, k }, { t, f })) / uniform).toBeCloseTo(1, 7);
  expect(sigmoid(becipLogOdds({ n, k }, { t, f }, { positives: 'all' })) / all).toBeCloseTo(1, 7);
});

test('equals the double sum, also where t is at or below f', () => {
  const rate = fc.integer({ min: 1, max: 999 }).map((thousandths) => thousandths / 1000);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 90 }), fc.nat(), rate, rate, (n, pick, t, f) => {
      const k = pick % (n + 1);
      expect(becipLogOdds({ n, k }, { t, f })).toBeCloseTo(slowLogOdds(n, k, t, f), 9);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a bag of a million agrees with closed forms', () => {
  const [n, t, f] = [1e6, 0.85, 0.1];
  const no = (1 - t) / (1 - f);
  // With k = 0 or k = n the sum over m is a geometric series.
  expect(becipLogOdds({ n, k: 0 }, { t, f })).toBeCloseTo(Math.log(no / (1 - no) / n), 7);
  expect(becipLogOdds({ n, k: n }, { t, f })).toBeCloseTo(n * Math.log(t / f) - Math.log(n * (1 - f / t)), 6);
  // Well between f and t, the sum over m of P(k | m) is 1 / (t − f).
  const k = 150_000;
  let logNegative = k * Math.log(f) + (n - k) * Math.log(1 - f);
  for (let i = 1; i <= k; i++) logNegative += Math.log((n - k + i) / i);
  expect(becipLogOdds({ n, k }, { t, f })).toBeCloseTo(-Math.log(n * (t - f)) - logNegative, 5);
});

test('the prior shifts the log-odds, and is all that an empty bag has', () => {
  expect(becipLogOdds({ n: 1, k: 1 }, { t: 0.8, f: 0.1 }, { bagPrior: 0.2 })).toBeCloseTo(Math.log(2));
  expect(becipLogOdds({ n: 0, k: 0 }, { t: 0.8, f: 0.1 }, { bagPrior: 0.2 })).toBeCloseTo(Math.log(0.25));
});

test('names an impossible argument', () => {
  expect(() => becipLogOdds({ n: 2, k: 3 }, { t: 0.8, f: 0.1 })).toThrow('k = 3');
  expect(() => becipLogOdds({ n: 2, k: 1 }, { t: 0.8, f: 0 })).toThrow('f must be above 0');
});

test('estimated rates are smoothed', () => {
  const hit = { positive: true, predicted: true };
  expect(estimateRates([hit, hit, hit, { positive: false, predicted: false }])).toEqual({ t: 0.875, f: 0.25 });
});
