/** Discrete AdaBoost over decision stumps (Freund and Schapire 1995). */
import type { EnsembleData, Examples } from './ensemble.js';

const LEAST_ERROR = 1e-6;

interface Stump {
  feature: number;
  threshold: number;
  /** The vote, 1 or −1, for values above the threshold. */
  above: number;
  error: number;
}

function normalized(weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

function bestStump(rows: Float32Array[], orders: number[][], signs: number[], weights: number[]): Stump {
  const negativeWeight = weights.reduce((sum, weight, i) => (signs[i] < 0 ? sum + weight : sum), 0);
  let best: Stump = { feature: 0, threshold: -Infinity, above: 1, error: Infinity };
  const consider = (feature: number, threshold: number, error: number): void => {
    const least = Math.min(error, 1 - error);
    if (least < best.error - 1e-12) best = { feature, threshold, above: error === least ? 1 : -1, error: least };
  };
  consider(0, -Infinity, negativeWeight);
  orders.forEach((order, feature) => {
    // The error of voting 1 above the threshold, as the threshold passes each example.
    let error = negativeWeight;
    for (let rank = 0; rank + 1 < order.length; rank++) {
      error += signs[order[rank]] * weights[order[rank]];
      const [value, next] = [rows[order[rank]][feature], rows[order[rank + 1]][feature]];
      const middle = Math.fround((value + next) / 2);
      if (value < next) consider(feature, middle < next ? middle : value, error);
    }
  });
  return best;
}

export function trainAdaBoost(
  { rows, labels, weights: given = rows.map(() => 1) }: Examples,
  rounds: number,
): EnsembleData {
  const signs = labels.map((label) => (label ? 1 : -1));
  const orders = Array.from(rows[0] ?? [], (_, feature) =>
    [...rows.keys()].sort((a, b) => rows[a][feature] - rows[b][feature]),
  );
  let weights = normalized(given);
  const data = {
    depth: 1,
    features: new Uint16Array(rounds),
    thresholds: new Float32Array(rounds),
    values: new Float32Array(3 * rounds),
  };
  for (let round = 0; round < rounds && rows.length > 0; round++) {
    const { feature, threshold, above, error } = bestStump(rows, orders, signs, weights);
    const vote = (above * Math.log((1 - error + LEAST_ERROR) / (Math.max(0, error) + LEAST_ERROR))) / 2;
    const votes = rows.map((row) => (row[feature] > threshold ? vote : -vote));
    data.features[round] = feature;
    data.thresholds[round] = threshold;
    data.values.set([votes.reduce((sum, value) => sum + value, 0) / rows.length, -vote, vote], 3 * round);
    weights = normalized(weights.map((weight, i) => weight * Math.exp(-signs[i] * votes[i])));
  }
  return data;
}
