/** Discrete AdaBoost over decision stumps (Freund and Schapire 1995). */
import type { EnsembleData, Examples } from './ensemble.js';

const LEAST_ERROR = 1e-6;
/** Of stumps whose errors differ by less, the first is taken. */
const ROUNDING = 1e-12;

interface Stump {
  feature: number;
  threshold: number;
  /** The vote, 1 or −1, for values above the threshold. */
  above: number;
  error: number;
}

/** One feature's examples from least to greatest, and the threshold after each: NaN where the next value is equal. */
interface Column {
  order: Int32Array;
  thresholds: Float32Array;
}

function columnOf(rows: readonly Float32Array[], feature: number): Column {
  const order = Int32Array.from(rows.keys()).sort((a, b) => rows[a][feature] - rows[b][feature] || a - b);
  const thresholds = new Float32Array(rows.length).fill(NaN);
  for (let rank = 0; rank + 1 < rows.length; rank++) {
    const value = rows[order[rank]][feature];
    const next = rows[order[rank + 1]][feature];
    const middle = Math.fround((value + next) / 2);
    if (value < next) thresholds[rank] = middle < next ? middle : value;
  }
  return { order, thresholds };
}

/** `weights` are negative for negative examples, and their sizes add up to 1. */
function bestStump(columns: readonly Column[], weights: Float64Array): Stump {
  const stumpOf = (feature: number, threshold: number, error: number): Stump =>
    error <= 0.5 ? { feature, threshold, above: 1, error } : { feature, threshold, above: -1, error: 1 - error };
  const negativeWeight = weights.reduce((sum, weight) => sum - Math.min(0, weight), 0);
  let best = stumpOf(0, -Infinity, negativeWeight);
  columns.forEach(({ order, thresholds }, feature) => {
    // The error of voting 1 above the threshold, as the threshold passes each example.
    let error = negativeWeight;
    for (let rank = 0; rank < order.length; rank++) {
      error += weights[order[rank]];
      if (Math.min(error, 1 - error) < best.error - ROUNDING && !Number.isNaN(thresholds[rank]))
        best = stumpOf(feature, thresholds[rank], error);
    }
  });
  return best;
}

function normalized(weights: Float64Array): Float64Array {
  const total = weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
  return weights.map((weight) => weight / total);
}

export function trainAdaBoost(
  { rows, labels, weights: given = rows.map(() => 1) }: Examples,
  rounds: number,
): EnsembleData {
  const columns = Array.from(rows[0] ?? [], (_, feature) => columnOf(rows, feature));
  let weights = normalized(Float64Array.from(given, (weight, i) => (labels[i] ? weight : -weight)));
  const data = {
    depth: 1,
    features: new Uint16Array(rounds),
    thresholds: new Float32Array(rounds),
    values: new Float32Array(3 * rounds),
  };
  for (let round = 0; round < rounds && rows.length > 0; round++) {
    const { feature, threshold, above, error } = bestStump(columns, weights);
    const vote = (above * Math.log((1 - error + LEAST_ERROR) / (Math.max(0, error) + LEAST_ERROR))) / 2;
    const votes = rows.map((row) => (row[feature] > threshold ? vote : -vote));
    data.features[round] = feature;
    data.thresholds[round] = threshold;
    data.values.set([votes.reduce((sum, value) => sum + value, 0) / rows.length, -vote, vote], 3 * round);
    weights = normalized(weights.map((weight, i) => weight * Math.exp(labels[i] ? -votes[i] : votes[i])));
  }
  return data;
}
