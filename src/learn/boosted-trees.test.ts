import { describe, expect, it } from 'vitest';
import { trainBoostedTrees } from './boosted-trees.js';
import { withEarlyExits } from './early-exit.js';
import { Ensemble } from './ensemble.js';
import { sigmoid } from './logistic.js';
import { seededRandom } from './random.js';

const settings = { trees: 80, depth: 3, learningRate: 0.2, featureShare: 1, damping: 5, seed: 1 };

function sample(probability, count = 4000) {
  const random = seededRandom(7);
  const rows = Array.from({ length: count }, () => Float32Array.from([0, 0, 0], () => Math.floor(4 * random())));
  return { rows, labels: rows.map((row) => random() < probability(row)) };
}

describe('boosted trees', () => {
  const interaction = ([a, b]) => (a > 1 === b > 0 ? 0.9 : 0.2);
  const examples = sample(interaction);
  const ensemble = new Ensemble(trainBoostedTrees(examples, settings));

  it('recover known probabilities that no sum of stumps can', () => {
    const errors = examples.rows.map((row) => Math.abs(sigmoid(ensemble.margin(row)) - interaction(row)));
    expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(0.05);
  });

  it('split a margin into parts that add up to it', () => {
    for (const row of examples.rows.slice(0, 50)) {
      const { base, byFeature } = ensemble.contributions(row);
      expect(byFeature.reduce((a, b) => a + b, base)).toBeCloseTo(ensemble.margin(row), 4);
      expect(base).toBeCloseTo(ensemble.contributions(examples.rows[0]).base, 4);
    }
  });

  it('can give up early on low rows without changing the high ones', () => {
    const hasty = new Ensemble(withEarlyExits(ensemble.data, examples.rows, 0));
    const [high, low] = [true, false].map((side) => examples.rows.filter((row) => ensemble.margin(row) > 0 === side));
    expect(high.map((row) => hasty.margin(row))).toEqual(high.map((row) => ensemble.margin(row)));
    expect(low.every((row) => hasty.margin(row) < 0 && hasty.margin(row) !== ensemble.margin(row))).toBe(true);
  });

  it('are the same for the same seed', () => {
    expect(trainBoostedTrees(examples, settings)).toEqual(ensemble.data);
  });

  it('keep to a direction against the data', () => {
    const rising = new Ensemble(trainBoostedTrees(examples, { ...settings, directions: [1, 0, 0] }));
    for (const row of examples.rows.slice(0, 200)) {
      expect(rising.margin(row.with(0, row[0] + 1))).toBeGreaterThanOrEqual(rising.margin(row) - 1e-6);
    }
  });
});
