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
}

export interface Examples {
  /** One row of features for each example. */
  rows: Float32Array[];
  labels: boolean[];
  weights?: number[];
}

export class Ensemble {
  private readonly splits: number;
  private readonly trees: number;

  constructor(readonly data: EnsembleData) {
    this.splits = 2 ** data.depth - 1;
    this.trees = data.features.length / this.splits;
  }

  margin(row: Float32Array): number {
    const { depth, features, thresholds, values } = this.data;
    const { splits, trees } = this;
    const nodes = 2 * splits + 1;
    let sum = 0;
    for (let tree = 0; tree < trees; tree++) {
      const base = tree * splits;
      let node = 0;
      for (let level = 0; level < depth; level++)
        node = 2 * node + 1 + +(row[features[base + node]] > thresholds[base + node]);
      sum += values[tree * nodes + node];
    }
    return sum;
  }

  /** Splits the margin into a base and what each feature's splits added to it along the row's paths. */
  contributions(row: Float32Array): { base: number; byFeature: number[] } {
    const { features, thresholds, values } = this.data;
    const byFeature = new Array<number>(row.length).fill(0);
    let base = 0;
    for (let tree = 0; tree < this.trees; tree++) {
      const firstValue = tree * (2 * this.splits + 1);
      base += values[firstValue];
      for (let node = 0; node < this.splits;) {
        const split = tree * this.splits + node;
        const child = 2 * node + (row[features[split]] > thresholds[split] ? 2 : 1);
        byFeature[features[split]] += values[firstValue + child] - values[firstValue + node];
        node = child;
      }
    }
    return { base, byFeature };
  }
}
