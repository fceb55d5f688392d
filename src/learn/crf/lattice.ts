/**
 * The lattice of a linear-chain CRF (Lafferty, McCallum and Pereira 2001). Label 0 is the background: it stands before
 * and after every sequence. Scores and sums are laid out position by position, `labelCount` to a position.
 */

/** Which label may follow which: edge e leads from `from[e]` to `to[e]`. The background's edges come first. */
export interface Topology {
  labelCount: number;
  from: Int32Array;
  to: Int32Array;
}

export class Lattice {
  length = 0;
  /**
   * exp(score) of each label at each position. The caller fills it after `resize`. `forwardBackward` divides each
   * position by the scale that makes `alpha` sum to 1 there, which leaves every probability and the best path as they are.
   */
  potentials = new Float64Array(0);
  alpha = new Float64Array(0);
  beta = new Float64Array(0);
  /** exp(weight) by edge. */
  readonly edgePotentials: Float64Array;
  private readonly edgeWeights: Float64Array;

  constructor(readonly topology: Topology) {
    this.edgeWeights = new Float64Array(topology.from.length);
    this.edgePotentials = new Float64Array(topology.from.length).fill(1);
  }

  setEdgeWeights(weights: ArrayLike<number>): void {
    this.edgeWeights.set(weights);
    for (let e = 0; e < weights.length; e++) this.edgePotentials[e] = Math.exp(weights[e]);
  }

  resize(length: number): void {
    this.length = length;
    const size = length * this.topology.labelCount;
    if (size <= this.potentials.length) return;
    [this.potentials, this.alpha, this.beta] = [0, 0, 0].map(() => new Float64Array(2 * size));
  }

  /** Fills `alpha` and `beta`, after which a label's marginal is alpha · beta. Returns ln Z. */
  forwardBackward(): number {
    let logZ = 0;
    for (let t = 0; t < this.length; t++) logZ += Math.log(this.forward(t));
    return logZ + Math.log(this.backward());
  }

  /** Fills `alpha` at one position, given the positions before it. Returns the position's scale. */
  forward(t: number): number {
    const { labelCount, from, to } = this.topology;
    const { potentials, alpha, edgePotentials } = this;
    const at = t * labelCount;
    const end = at + labelCount;
    // alpha[t][j] = potential[t][j] · Σi alpha[t − 1][i] · edge[i][j]
    for (let j = at; j < end; j++) alpha[j] = 0;
    if (t > 0)
      for (let e = 0; e < from.length; e++) alpha[at + to[e]] += alpha[at - labelCount + from[e]] * edgePotentials[e];
    else for (let e = 0; e < from.length && from[e] === 0; e++) alpha[to[e]] = edgePotentials[e];
    let sum = 0;
    for (let j = at; j < end; j++) sum += alpha[j] *= potentials[j];
    const scale = 1 / sum;
    for (let j = at; j < end; j++) {
      alpha[j] *= scale;
      potentials[j] *= scale;
    }
    return sum;
  }

  /** Fills `beta`, given all of `alpha`. Returns the scale of the step from the last position to the background. */
  backward(): number {
    const { labelCount, from, to } = this.topology;
    const { potentials, alpha, beta, edgePotentials } = this;
    const last = (this.length - 1) * labelCount;
    const edges = from.length;
    for (let j = 0; j < last + labelCount; j++) beta[j] = 0;
    // beta[t][i] = Σj edge[i][j] · potential[t + 1][j] · beta[t + 1][j]

    let ending = 0;
    for (let e = 0; e < edges; e++) if (to[e] === 0) ending += alpha[last + from[e]] * edgePotentials[e];
    for (let e = 0; e < edges; e++) if (to[e] === 0) beta[last + from[e]] = edgePotentials[e] / ending;
    for (let at = last; at > 0; at -= labelCount) {
      for (let e = 0; e < edges; e++) {
        beta[at - labelCount + from[e]] += edgePotentials[e] * potentials[at + to[e]] * beta[at + to[e]];
      }
    }
    return ending;
  }

  /** Adds `factor` times each edge's expected count to `counts`. Call it after `forwardBackward`. */
  addEdgeCounts(counts: Float64Array, factor: number): void {
    const { labelCount, from, to } = this.topology;
    const { potentials, alpha, beta } = this;
    const last = (this.length - 1) * labelCount;
    for (let e = 0; e < from.length; e++) {
      let sum = 0;
      for (let at = labelCount; at <= last; at += labelCount) {
        sum += alpha[at - labelCount + from[e]] * potentials[at + to[e]] * beta[at + to[e]];
      }
      if (from[e] === 0) sum += potentials[to[e]] * beta[to[e]];
      sum *= this.edgePotentials[e];
      if (to[e] === 0) sum += alpha[last + from[e]] * beta[last + from[e]];
      counts[e] += factor * sum;
    }
  }

  /** The labels of the best path. */
  viterbi(): number[] {
    const { labelCount, from, to } = this.topology;
    // best[t][j] = score[t][j] + max over i of best[t − 1][i] + edge[i][j]
    let best = new Float64Array(labelCount).fill(-Infinity, 1);
    let next = new Float64Array(labelCount);
    const previous = new Uint8Array((this.length + 1) * labelCount);
    for (let t = 0; t <= this.length; t++) {
      next.fill(-Infinity);
      for (let e = 0; e < from.length; e++) {
        const score = best[from[e]] + this.edgeWeights[e];
        if (score <= next[to[e]]) continue;
        next[to[e]] = score;
        previous[t * labelCount + to[e]] = from[e];
      }
      if (t < this.length)
        for (let j = 0; j < labelCount; j++) next[j] += Math.log(this.potentials[t * labelCount + j]);
      [best, next] = [next, best];
    }
    const labels = new Array<number>(this.length);
    for (let t = this.length, label = 0; t > 0; t--) labels[t - 1] = label = previous[t * labelCount + label];
    return labels;
  }
}
