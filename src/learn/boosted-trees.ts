/** Gradient-boosted trees for log-odds (Friedman 2001), with Newton steps and binned features. */
import { Ensemble, type EnsembleData, type Examples } from './ensemble.js';
import { sigmoid } from './logistic.js';
import { type Random, seededRandom, shuffled } from './random.js';

export interface Boosting {
  trees: number;
  depth: number;
  learningRate: number;
  /** The share of the features that each tree may use. */
  featureShare: number;
  /** Added to each leaf's curvature, which pulls leaves with little evidence towards 0. */
  damping: number;
  seed: number;
  /** By feature: 1 where the margin may only rise with it, −1 where it may only fall. */
  directions?: readonly number[];
}

const BINS = 32;
const LEAST_CURVATURE = 1;
/** Each tree sees an example with a chance of this many times its gradient, within the limits below. */
const SAMPLING_GAIN = 6;
const SAMPLING_LIMITS = [0.15, 1];

function cutsOf(rows: Float32Array[], feature: number): number[] {
  const sorted = Float32Array.from(rows, (row) => row[feature]).sort();
  const cuts: number[] = [];
  // Each cut takes an equal share of what is left, so that one very common value does not use up the bins.
  for (let at = 0; cuts.length < BINS - 1;) {
    const value = sorted[Math.min(sorted.length - 1, at + Math.floor((sorted.length - at) / (BINS - cuts.length) / 2))];
    while (at < sorted.length && sorted[at] <= value) at++;
    if (at >= sorted.length) break;
    const middle = Math.fround((value + sorted[at]) / 2);
    cuts.push(middle < sorted[at] ? middle : value);
    at = Math.min(sorted.length - 1, at + Math.floor((sorted.length - at) / (BINS - cuts.length + 1) / 2));
  }
  return cuts;
}

interface Split {
  feature: number;
  bin: number;
  /** Halfway between the two sides' values. */
  middle: number;
}

class Booster {
  readonly data: EnsembleData;
  private readonly cuts: number[][];
  private readonly bins: Uint8Array[];
  private readonly slopes: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly histogram = new Float64Array(2 * BINS);
  private readonly splits: number;
  private readonly random: Random;
  private readonly splitBins: Uint8Array;
  private usable: number[] = [];

  constructor(
    private readonly examples: Examples,
    private readonly settings: Boosting,
    private readonly margins: Float64Array,
  ) {
    const { rows } = examples;
    this.cuts = Array.from(rows[0] ?? [], (_, feature) => cutsOf(rows, feature));
    this.bins = this.cuts.map((cuts, feature) => {
      const bins = new Uint8Array(rows.length);
      for (let i = 0; i < rows.length; i++) while (bins[i] < cuts.length && rows[i][feature] > cuts[bins[i]]) bins[i]++;
      return bins;
    });
    this.slopes = new Float64Array(rows.length);
    this.curvatures = new Float64Array(rows.length);
    this.splits = 2 ** settings.depth - 1;
    this.splitBins = new Uint8Array(this.splits);
    this.random = seededRandom(settings.seed);
    this.data = {
      depth: settings.depth,
      features: new Uint16Array(settings.trees * this.splits),
      thresholds: new Float32Array(settings.trees * this.splits),
      values: new Float32Array(settings.trees * (2 * this.splits + 1)),
    };
  }

  addTree(tree: number): void {
    const { labels, weights } = this.examples;
    const { margins, bins, splitBins, splits } = this;
    const sample: number[] = [];
    for (let i = 0; i < labels.length; i++) {
      const probability = sigmoid(margins[i]);
      const slope = Number(labels[i]) - probability;
      const chance = Math.max(SAMPLING_LIMITS[0], Math.min(SAMPLING_LIMITS[1], SAMPLING_GAIN * Math.abs(slope)));
      if (this.random() >= chance) continue;
      const weight = (weights?.[i] ?? 1) / chance;
      this.slopes[i] = weight * slope;
      this.curvatures[i] = weight * probability * (1 - probability);
      sample.push(i);
    }
    const varying = [...this.cuts.keys()].filter((feature) => this.cuts[feature].length > 0);
    this.usable = shuffled(varying, this.random).slice(0, Math.ceil(varying.length * this.settings.featureShare));
    this.grow(tree, 0, Int32Array.from(sample), -Infinity, Infinity);
    const { features, values } = this.data;
    for (let i = 0; i < labels.length; i++) {
      let node = 0;
      while (node < splits) node = 2 * node + 1 + +(bins[features[tree * splits + node]][i] > splitBins[node]);
      margins[i] += values[tree * (2 * splits + 1) + node];
    }
  }

  /** `least` and `most` keep the leaves in the order that the features' directions ask for. */
  private grow(tree: number, node: number, members: Int32Array, least: number, most: number): void {
    const pairs = new Float64Array(2 * members.length);
    let slope = 0;
    let curvature = 0;
    for (let i = 0; i < members.length; i++) {
      slope += pairs[2 * i] = this.slopes[members[i]];
      curvature += pairs[2 * i + 1] = this.curvatures[members[i]];
    }
    const { damping, learningRate, directions } = this.settings;
    const value = Math.max(least, Math.min(most, slope / (curvature + damping)));
    this.data.values[tree * (2 * this.splits + 1) + node] = learningRate * value;
    if (node >= this.splits) return;
    const split = curvature < 2 * LEAST_CURVATURE ? undefined : this.bestSplit(members, pairs, slope, curvature);
    const { feature, bin, middle } = split ?? { feature: 0, bin: BINS, middle: 0 };
    this.data.features[tree * this.splits + node] = feature;
    this.data.thresholds[tree * this.splits + node] = split ? this.cuts[feature][bin] : Infinity;
    this.splitBins[node] = bin;
    const bins = this.bins[feature];
    const parted = new Int32Array(members.length);
    let low = 0;
    for (let i = 0, high = members.length; i < members.length; i++)
      parted[bins[members[i]] <= bin ? low++ : --high] = members[i];
    const direction = split ? (directions?.[feature] ?? 0) : 0;
    const limit = Math.max(least, Math.min(most, middle));
    this.grow(tree, 2 * node + 1, parted.subarray(0, low), direction < 0 ? limit : least, direction > 0 ? limit : most);
    this.grow(tree, 2 * node + 2, parted.subarray(low), direction > 0 ? limit : least, direction < 0 ? limit : most);
  }

  private bestSplit(members: Int32Array, pairs: Float64Array, slope: number, curvature: number): Split | undefined {
    const { histogram } = this;
    const { damping, directions } = this.settings;
    let best: Split | undefined;
    let bestGain = slope ** 2 / (curvature + damping);
    for (const feature of this.usable) {
      const bins = this.bins[feature];
      histogram.fill(0);
      for (let i = 0; i < members.length; i++) {
        const at = 2 * bins[members[i]];
        histogram[at] += pairs[2 * i];
        histogram[at + 1] += pairs[2 * i + 1];
      }
      for (let bin = 0, lowSlope = 0, lowCurvature = 0; bin < this.cuts[feature].length; bin++) {
        lowSlope += histogram[2 * bin];
        lowCurvature += histogram[2 * bin + 1];
        if (lowCurvature < LEAST_CURVATURE || curvature - lowCurvature < LEAST_CURVATURE) continue;
        const lowValue = lowSlope / (lowCurvature + damping);
        const highValue = (slope - lowSlope) / (curvature - lowCurvature + damping);
        const gain = lowValue * lowSlope + highValue * (slope - lowSlope);
        if (gain <= bestGain || (highValue - lowValue) * (directions?.[feature] ?? 0) < 0) continue;
        bestGain = gain;
        best = { feature, bin, middle: (lowValue + highValue) / 2 };
      }
    }
    return best;
  }
}

/** With a `base` of the same depth, the new trees correct its margins and are added to it. */
export function trainBoostedTrees(examples: Examples, settings: Boosting, base?: EnsembleData): EnsembleData {
  const start = base && new Ensemble(base);
  const booster = new Booster(
    examples,
    settings,
    Float64Array.from(examples.rows, (row) => start?.margin(row) ?? 0),
  );
  for (let tree = 0; tree < settings.trees && examples.rows.length > 0; tree++) booster.addTree(tree);
  if (!base) return booster.data;
  const { depth, features, thresholds, values } = booster.data;
  return {
    depth,
    features: Uint16Array.from([...base.features, ...features]),
    thresholds: Float32Array.from([...base.thresholds, ...thresholds]),
    values: Float32Array.from([...base.values, ...values]),
  };
}
