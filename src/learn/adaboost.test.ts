import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trainAdaBoost } from './adaboost.js';
import { Ensemble } from './ensemble.js';
import { seededRandom } from './random.js';

/** Freund and Schapire's algorithm as they state it: tries every stump, and shrinks the weights of right answers by β. */
function slowMargins({ rows, labels, weights }, rounds) {
  const cuts = [...rows[0].keys()].flatMap((f) => rows.map((row) => [f, row[f]]));
  const stumps = cuts.flatMap(([f, cut]) => [(row) => row[f] > cut, (row) => row[f] <= cut]);
  const margins = rows.map(() => 0);
  for (let round = 0; round < rounds; round++) {
    const total = weights.reduce((a, b) => a + b);
    const errors = stumps.map((says) => rows.reduce((e, row, i) => e + (says(row) === labels[i] ? 0 : weights[i]), 0));
    const least = Math.min(...errors);
    const says = stumps[errors.indexOf(least)];
    const beta = least / (total - least);
    rows.forEach((row, i) => (margins[i] += ((says(row) ? 1 : -1) * Math.log(1 / beta)) / 2));
    weights = weights.map((weight, i) => (says(rows[i]) === labels[i] ? weight * beta : weight));
  }
  return margins;
}

function marginsOf(examples, rounds, rows = examples.rows) {
  const ensemble = new Ensemble(trainAdaBoost(examples, rounds));
  return rows.map((row) => ensemble.margin(row));
}

const rowsOf = (values) => values.map((value) => Float32Array.of(value));

test('equals a slow version, on features with repeated values', () => {
  const agrees = (seed) => {
    const random = seededRandom(seed);
    const rows = Array.from({ length: 60 }, () => Float32Array.of(random(), Math.floor(4 * random()), random()));
    const labels = rows.map((row) => row[0] + row[1] / 4 + 2 * random() > 1.8);
    const examples = { rows, labels, weights: rows.map(() => 0.5 + random()) };
    const expected = slowMargins(examples, 12);
    marginsOf(examples, 12).forEach((margin, i) => expect(margin).toBeCloseTo(expected[i], 3));
  };
  fc.assert(fc.property(fc.nat(), agrees), { seed: 1995, numRuns: 30 });
});

test('a stump with error 1/5 votes ln 2, and cuts midway', () => {
  const examples = { rows: rowsOf([1, 2, 4, 5, 6]), labels: [false, false, true, true, false] };
  const [below, above] = marginsOf(examples, 1, rowsOf([2.9, 3.1]));
  expect(below).toBeCloseTo(-Math.LN2, 4);
  expect(above).toBeCloseTo(Math.LN2, 4);
});

test('a weight counts as that many copies', () => {
  const weighted = { rows: rowsOf([1, 2, 3]), labels: [true, false, true], weights: [1, 2, 4] };
  const copied = { rows: rowsOf([1, 2, 2, 3, 3, 3, 3]), labels: [true, false, false, true, true, true, true] };
  const expected = marginsOf(copied, 5, weighted.rows);
  marginsOf(weighted, 5).forEach((margin, i) => expect(margin).toBeCloseTo(expected[i], 5));
});

test.each([
  ['separable examples', [1, 2], [false, true]],
  ['neighbouring floats', [1 + 2 ** -23, 1 + 2 ** -22], [true, false]],
  ['one class', [1, 2], [true, true]],
  ['a band that no one stump finds', [1, 2, 3, 4], [false, true, true, false]],
])('learns %s with finite margins', (_, values, labels) => {
  const margins = marginsOf({ rows: rowsOf(values), labels }, 30);
  expect(margins.map((margin) => margin > 0)).toEqual(labels);
  expect(margins.every(Number.isFinite)).toBe(true);
});

test('without examples it has no opinion', () => {
  expect(marginsOf({ rows: [], labels: [] }, 30, rowsOf([1]))).toEqual([0]);
});
