import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../random.js';
import { Lattice } from './lattice.js';
import { SegmentLabels } from './segments.js';
import { Gradient } from './trainer.js';

const cases = fc.record({
  encoding: fc.constantFrom('symmetric', 'directed'),
  classCount: fc.integer({ min: 1, max: 2 }),
  length: fc.integer({ min: 1, max: 4 }),
  seed: fc.nat(),
});

function build({ encoding, classCount, length, seed }) {
  const random = seededRandom(seed);
  const labels = new SegmentLabels(encoding, classCount);
  const { labelCount, from, to } = labels.topology;
  const edges = Array.from(from, () => 4 * random() - 2);
  const scores = Array.from({ length: length * labelCount }, () => 6 * random() - 3);
  const lattice = new Lattice(labels.topology);
  const load = () => {
    lattice.setEdgeWeights(edges);
    lattice.resize(length);
    lattice.potentials.set(scores.map(Math.exp));
  };
  load();
  const weight = (a, b) => edges[from.findIndex((label, e) => label === a && to[e] === b)] ?? -Infinity;
  let paths = [{ path: [], score: 0 }];
  for (let t = 0; t < length; t++) {
    paths = paths
      .flatMap(({ path, score }) =>
        Array.from({ length: labelCount }, (_, l) => ({
          path: [...path, l],
          score: score + weight(path.at(-1) ?? 0, l) + scores[t * labelCount + l],
        })),
      )
      .filter(({ score }) => score > -Infinity);
  }
  paths = paths.map(({ path, score }) => ({ path, score: score + weight(path.at(-1), 0) }));
  const total = (keep) => paths.reduce((sum, { path, score }) => (keep(path) ? sum + Math.exp(score) : sum), 0);
  return { labels, labelCount, lattice, edges, scores, load, paths, total, z: total(() => true) };
}

const check = (test) =>
  fc.assert(
    fc.property(cases, (given) => void test(build(given), given)),
    { seed: 1, numRuns: 40 },
  );

describe('the lattice, against all paths', () => {
  it('gives the partition function and marginals', () => {
    check(({ lattice, labelCount, total, z }, { length }) => {
      expect(lattice.forwardBackward()).toBeCloseTo(Math.log(z), 9);
      for (let at = 0; at < length * labelCount; at++) {
        const expected = total((path) => path[Math.floor(at / labelCount)] === at % labelCount) / z;
        expect(lattice.alpha[at] * lattice.beta[at]).toBeCloseTo(expected, 9);
      }
    });
  });

  it('gives the best path', () => {
    check(({ lattice, paths }) =>
      expect(lattice.viterbi()).toEqual(paths.toSorted((a, b) => b.score - a.score)[0].path),
    );
  });

  it('gives every segment above a probability', () => {
    check(({ lattice, labels, total, z }, { length, classCount }) => {
      lattice.forwardBackward();
      const found = labels.likelySegments(lattice, 0.02);
      for (let first = 0; first < length; first++) {
        for (let last = first; last < length; last++) {
          const has = (of) => (path) =>
            labels.segmentsOf(path).some((s) => s.first === first && s.last === last && s.classes[0] === of);
          const expected = Array.from({ length: classCount }, (_, of) => total(has(of)) / z);
          const segment = found.find((s) => s.first === first && s.last === last);
          if (expected.reduce((a, b) => a + b) < 0.02) expect(segment).toBeUndefined();
          else expect(segment!.probabilities).toEqual(expected.map((p) => expect.closeTo(p, 9)));
        }
      }
    });
  });
});

it('has the gradient that finite differences give, also where the class is open', () => {
  check(({ lattice, labels, scores, edges, load }, { length, classCount }) => {
    const allowed = labels.allowedLabels(length, [{ first: 0, last: length >> 1, classes: [0, classCount - 1] }]);
    const gradient = new Gradient(lattice);
    const lossNow = () => {
      load();
      const logAll = lattice.forwardBackward();
      load();
      const { labelCount } = lattice.topology;
      scores.forEach(
        (_, at) => (lattice.potentials[at] *= (allowed[Math.floor(at / labelCount)] >> (at % labelCount)) & 1),
      );
      return logAll - lattice.forwardBackward();
    };
    gradient.compute(allowed);
    const loss = lossNow();
    const slopes = [...gradient.scores.slice(0, scores.length), ...gradient.edges];
    const numeric = [scores, edges].flatMap((values) =>
      values.map((value, i) => {
        values[i] = value + 1e-6;
        const nudged = lossNow();
        values[i] = value;
        return (nudged - loss) / 1e-6;
      }),
    );
    expect(slopes).toEqual(numeric.map((slope) => expect.closeTo(slope, 4)));
  });
});
