import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SegmentLabels } from '../learn/crf/segments.js';
import { PACKED_WIDTH, WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import { Screen } from './screen.js';

const labels = new SegmentLabels('symmetric', 2);
const { roles, topology } = labels;
const { labelCount } = topology;
const UNTOUCHED = 7;

const steps = (length, min, max) => fc.array(fc.integer({ min, max }), { minLength: length, maxLength: length });

/** `scores` has each token's steps for the labels after the background. */
function packedSums(scores) {
  const hashes = Int32Array.from(scores, (_, t) => t + 1);
  const weights = Float32Array.from(
    scores.flatMap((row) => [0, ...row]),
    (score) => score * WEIGHT_STEP,
  );
  const table = WeightTable.pack([...hashes], weights, labelCount, 0);
  const sums = new Int32Array(scores.length * PACKED_WIDTH);
  scores.forEach((_, t) => table.addTo(hashes, t, t + 1, sums, t * PACKED_WIDTH));
  return sums;
}

/** Each token and transition takes its best class, and counts against the background. */
function spanScore(scores, edges, first, last) {
  const edge = (before, after) =>
    Math.max(...edges.filter((_, e) => before.includes(roles[topology.from[e]]) && after === roles[topology.to[e]])) -
    edges[0];
  const path = first === last ? 'S' : `B${'I'.repeat(last - first - 1)}E`;
  let sum = edge(path.at(-1), 'O');
  [...path].forEach((role, i) => {
    sum += edge(i === 0 ? 'O' : 'BI', role) + Math.max(...scores[first + i].filter((_, l) => roles[l + 1] === role));
  });
  return sum;
}

test('a token is doubtful just where some span through it scores enough', () => {
  const sentence = fc.array(steps(labelCount - 1, -127, 50), { minLength: 1, maxLength: 9, size: 'max' });
  const seen = new Set();
  fc.assert(
    fc.property(
      sentence,
      steps(topology.from.length, -30, 30),
      fc.nat(2),
      fc.nat(2),
      fc.nat(),
      (scores, edges, skip, trim, pick) => {
        const from = Math.min(skip, scores.length - 1);
        const to = Math.max(from + 1, scores.length - trim);
        const best = scores.map(() => -Infinity);
        for (let first = from; first < to; first++) {
          for (let last = first; last < to; last++) {
            const score = spanScore(scores, edges, first, last);
            for (let t = first; t <= last; t++) best[t] = Math.max(best[t], score);
          }
        }
        const screen = new Screen(
          labels,
          Float64Array.from(edges, (edge) => edge * WEIGHT_STEP),
        );
        // On either side of one token's own score, so that being one step out shows.
        for (const least of [0, 1].map((above) => best[from + (pick % (to - from))] + above)) {
          const doubtful = new Uint8Array(scores.length).fill(UNTOUCHED);
          screen.mark(packedSums(scores), from, to, least * WEIGHT_STEP, doubtful);
          expect([...doubtful]).toEqual(
            best.map((score, t) => (t < from || t >= to ? UNTOUCHED : Number(score >= least))),
          );
          doubtful.forEach((mark) => seen.add(mark));
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
  expect(seen).toEqual(new Set([0, 1, UNTOUCHED]));
});

test.each([
  ['directed', 2],
  ['symmetric', 1],
] as const)('%s labels of %i classes are refused', (encoding, classes) => {
  const other = new SegmentLabels(encoding, classes);
  expect(() => new Screen(other, new Float64Array(other.topology.from.length))).toThrow(RangeError);
});
