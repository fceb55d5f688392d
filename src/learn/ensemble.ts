/**
 * A sum of complete binary trees of one depth; stumps are the trees of depth 1. Within a tree, node i has the children
 * 2i + 1, for values up to its threshold, and 2i + 2.
 */
export interface EnsembleData {
  depth: number;
  /** By split, tree after tree. */
  features: Uint16Array;
  thresholds: Float32Array;
  /** By node, tree after tree. A split's value is the mean of the leaves below it, which explanations need. */
  values: Float32Array;
  /** For each block of trees but the last: a sum under which the rest are skipped, and what is added in their place. */
  exits?: Float32Array;
}

export const TREES_PER_BLOCK = 8;

export interface Examples {
  /** One row of features for each example. */
  rows: Float32Array[];
  labels: boolean[];
  weights?: number[];
}

/** Trees of this depth that together give `value` for each of the thresholds that a feature is above. */
export function steps(feature: number, limits: readonly number[], value: number, depth: number): EnsembleData {
  const splits = 2 ** depth - 1;
  const nodes = 2 * splits + 1;
  const thresholds = new Float32Array(limits.length * splits).fill(Infinity);
  const values = new Float32Array(limits.length * nodes);
  limits.forEach((limit, tree) => {
    thresholds[tree * splits] = limit;
    for (let node = 2; node < nodes; node = 2 * node + 1) values[tree * nodes + node] = value;
  });
  return { depth, features: new Uint16Array(thresholds.length).fill(feature), thresholds, values };
}

export class Ensemble {
  readonly trees: number;
  private readonly splits: number;
  private readonly exits: Float32Array;

  constructor(readonly data: EnsembleData) {
    this.splits = 2 ** data.depth - 1;
    this.trees = data.features.length / this.splits;
    this.exits = data.exits ?? new Float32Array(0);
  }

  margin(row: Float32Array): number {
    const { exits } = this;
    let sum = 0;
    for (let block = 0; block * TREES_PER_BLOCK < this.trees; block++) {
      sum += this.blockMargin(row, block);
      if (2 * block < exits.length && sum < exits[2 * block]) return sum + exits[2 * block + 1];
    }
    return sum;
  }

  blockMargin(row: Float32Array, block: number): number {
    const { depth, features, thresholds, values } = this.data;
    const { splits } = this;
    const nodes = 2 * splits + 1;
    const end = Math.min(this.trees, (block + 1) * TREES_PER_BLOCK);
    let sum = 0;
    let tree = block * TREES_PER_BLOCK;
    // Each step waits for the one before, so the processor is given four trees to walk at once.
    for (; tree + 4 <= end; tree += 4) {
      const first = tree * splits;
      const second = first + splits;
      const third = second + splits;
      const fourth = third + splits;
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let level = 0; level < depth; level++) {
        a = (2 * a + 1 + +(row[features[first + a]] > thresholds[first + a])) | 0;
        b = (2 * b + 1 + +(row[features[second + b]] > thresholds[second + b])) | 0;
        c = (2 * c + 1 + +(row[features[third + c]] > thresholds[third + c])) | 0;
        d = (2 * d + 1 + +(row[features[fourth + d]] > thresholds[fourth + d])) | 0;
      }
      const at = tree * nodes;
      sum += values[at + a] + values[at + nodes + b] + values[at + 2 * nodes + c] + values[at + 3 * nodes + d];
    }
    for (; tree < end; tree++) {
      const base = tree * splits;
      let node = 0;
      while (node < splits) node = 2 * node + 1 + +(row[features[base + node]] > thresholds[base + node]);
      sum += values[tree * nodes + node];
    }
    return sum;
  }

  /** Splits the margin into a base and what each feature's splits added to it along the row's paths. */
  contributions(row: Float32Array): { base: number; byFeature: number[] } {
    const { features, thresholds, values } = this.data;
    const byFeature = new Array<number>(row.length).fill(0);
    for (let block = 0, sum = 0; block * TREES_PER_BLOCK < this.trees; block++) {
      for (let tree = block * TREES_PER_BLOCK; tree < Math.min(this.trees, (block + 1) * TREES_PER_BLOCK); tree++) {
        const firstValue = tree * (2 * this.splits + 1);
        for (let node = 0; node < this.splits;) {
          const split = tree * this.splits + node;
          const child = 2 * node + (row[features[split]] > thresholds[split] ? 2 : 1);
          byFeature[features[split]] += values[firstValue + child] - values[firstValue + node];
          node = child;
        }
      }
      if ((sum += this.blockMargin(row, block)) < this.exits[2 * block]) break;
    }
    return { base: byFeature.reduce((rest, part) => rest - part, this.margin(row)), byFeature };
  }
}
