import { describe, expect, test } from 'vitest';
import { logit, sigmoid } from '../learn/logistic.js';
import { seededRandom } from '../learn/random.js';
import { becipLogOdds } from './becip.js';
import { estimateClassPriors } from './class-priors.js';
import { fitCorpusEvidence } from './corpus-evidence.js';
import { corpusScorer } from './corpus-methods.js';
import { shareEvidence } from './varying.js';

const instance = (confidence) => ({ confidence, accepted: confidence >= 0.5 });

/** Calibrated bags. A wider spread of log-odds makes a more accurate model. */
function heldOutBags(spread) {
  const random = seededRandom(spread);
  return Array.from({ length: 10_000 }, (_, i) => {
    const confidence = sigmoid(spread * (random() + random() + random() - 1.7));
    return { geneId: String(i), ...instance(confidence), positive: random() < confidence };
  });
}

/** A bag from parts of [count, lowest confidence, highest confidence]. */
const bagOf = (...parts) => ({
  instances: parts.flatMap(([count, low, high = low]) =>
    Array.from({ length: count }, (_, i) => instance(low + ((high - low) * (i + 0.5)) / count)),
  ),
});

describe.each([5, 8, 12])('the default method, for a model of spread %d', (spread) => {
  const heldOut = heldOutBags(spread);
  const evidence = fitCorpusEvidence(heldOut);
  const logOdds = corpusScorer(evidence, []);
  const confidence = (...parts) => sigmoid(logOdds(bagOf(...parts)));
  const drawn = (count, keep) => {
    const pool = heldOut.filter(keep);
    return Array.from({ length: count }, (_, i) => pool[i % pool.length]);
  };

  test.each([
    ['near 0', [85_000, 0, 0.02], [15_000, 0.5, 0.8]],
    ['just short', [85_000, 0.3, 0.49], [15_000, 0.6]],
    ['beside a few sure mistakes', [85_000, 0, 0.2], [14_850, 0.5, 0.8], [150, 0.9, 1]],
  ])('doubts an alias accepted in 15,000 of 100,000, with the rejected %s', (_, ...parts) => {
    expect(confidence(...parts)).toBeLessThan(0.5);
  });

  test.each([
    ['near 0', [95_000, 0, 0.01], [5000, 0.85, 1]],
    ['all alike', [95_000, 0], [5000, 0.9]],
    ['middling', [95_000, 0.1, 0.49], [5000, 0.85, 1]],
    ['often accepted too', [85_500, 0, 0.1], [9500, 0.5, 0.75], [5000, 0.9, 1]],
  ])('believes a gene named in 5,000 of 100,000, with the abbreviation %s', (_, ...parts) => {
    expect(confidence(...parts)).toBeGreaterThan(0.98);
  });

  test('tells bags like the training positives and negatives apart', () => {
    const abbreviation = bagOf([95_000, 0, 0.02]).instances;
    const real = [...drawn(5000, (bag) => bag.positive && bag.accepted), ...abbreviation];
    const alias = [...drawn(15_000, (bag) => !bag.positive && bag.accepted), ...abbreviation.slice(10_000)];
    expect(sigmoid(logOdds({ instances: real }))).toBeGreaterThan(0.99);
    expect(sigmoid(logOdds({ instances: alias }))).toBeLessThan(0.9);
    expect(sigmoid(logOdds({ instances: drawn(100_000, (bag) => !bag.positive) }))).toBeLessThan(0.9);
  });

  test('size alone makes nothing certain', () => {
    expect(confidence([100_000, 0.6])).toBeCloseTo(0.6);
    expect(confidence([100_000, 0.45])).toBeCloseTo(0.45);
    expect(logOdds(bagOf([100_000, 0.9])) / logOdds(bagOf([10_000, 0.9]))).toBeLessThan(1.02);
  });

  test("a bag of one keeps its abstract's confidence", () => {
    for (const value of [0, 0.03, 0.49, 0.5, 0.77, 0.999, 1]) expect(confidence([1, value])).toBeCloseTo(value, 3);
  });

  test('sure abstracts add to a gene and rejected ones take from it', () => {
    const rising = [1, 2, 5, 50, 5000].map((count) => logOdds(bagOf([count, 0.95])));
    rising.slice(1).forEach((value, i) => expect(value).toBeGreaterThan(rising[i]));
    expect(confidence([1, 0.95], [1000, 0.01])).toBeLessThan(0.1);
  });
});

test("the paper's form fails both ways", () => {
  const plain = corpusScorer({ ...fitCorpusEvidence([]), t: 0.85, f: 0.1 }, [], { method: 'becip' });
  expect(plain(bagOf([85_000, 0], [15_000, 0.6]))).toBeGreaterThan(100);
  expect(plain(bagOf([95_000, 0], [5000, 0.99]))).toBeLessThan(-10);
});

test('the share of likely abstracts weighs as the ratio of two beta-binomials does', () => {
  for (const f of [0.02, 0.1, 0.3]) {
    const a = f / (1 - f);
    const exact = (n, k) => {
      let negative = a / (a + k);
      for (let i = k + 1; i <= n; i++) negative *= i / (i + a);
      return -Math.log((n + 1) * negative);
    };
    for (const [n, k] of [
      [1, 1],
      [2, 1],
      [9, 9],
      [500, 1],
      [100_000, 5000],
    ]) {
      expect(Math.abs(shareEvidence(n, k, f) - Math.log(a) - exact(n, k))).toBeLessThan(0.02);
    }
  }
});

test('estimated priors follow section 3.2', () => {
  const sizes = new Map(Object.entries({ a: 1, b: 1, c: 1, d: 1, e: 4, f: 4, g: 4, h: 4 }));
  const priorOf = estimateClassPriors(sizes, { positiveGenes: ['e', 'f', 'g', 'absent'], positiveRate: 0.3 });
  // 6 positive instances in bags of mean size 14.5 / 4, of which 3.5 in 4 are among the four large bags.
  expect(priorOf(4)).toBeCloseTo(((6 / 3.625) * 0.875) / 4);
  expect(priorOf(1)).toBeCloseTo(((6 / 3.625) * 0.125) / 4);
  expect(estimateClassPriors(sizes, { positiveGenes: [], positiveRate: 0.3 })(4)).toBeCloseTo(0.3);
});

test("the priors reach both of the paper's forms", () => {
  const evidence = { t: 0.8, f: 0.1, positiveGenes: [], positiveRate: 0.3 };
  const levels = { edges: [0.5], positive: [0.2, 0.8], negative: [0.9, 0.1] };
  const bag = { geneId: '1', ...bagOf([3, 0.9], [4, 0.1]) };
  for (const method of ['becip', 'becip-levels']) {
    const score = corpusScorer({ ...evidence, levels }, [bag], { method, classPrior: 'estimated', positives: 'all' });
    expect(score(bag)).toBeCloseTo(logit(0.3) + becipLogOdds({ n: 7, k: 3 }, evidence, { positives: 'all' }));
  }
  expect(() => corpusScorer(evidence, [], { classPrior: 'estimated' })).toThrow('takes no priors');
  expect(() => corpusScorer(evidence, [], { method: 'vote' })).toThrow('"vote" is no method');
});
