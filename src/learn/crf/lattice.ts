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

/** The edges grouped by the label at one end: label j has the entries from `starts[j]` up to `starts[j + 1]`. */
class Neighbours {
  readonly starts: Int32Array;
  /** The label at each edge's other end. */
  readonly others: Int32Array;
  readonly potentials: Float64Array;
  private readonly edges: Int32Array;

  constructor(labelCount: number, own: Int32Array, other: Int32Array) {
    this.edges = Int32Array.from(own.keys()).sort((a, b) => own[a] - own[b] || a - b);
    this.starts = Int32Array.from({ length: labelCount + 1 }, (_, j) => own.filter((label) => label < j).length);
    this.others = this.edges.map((edge) => other[edge]);
    this.potentials = new Float64Array(own.length).fill(1);
  }

  setPotentials(byEdge: Float64Array): void {
    for (let i = 0; i < byEdge.length; i++) this.potentials[i] = byEdge[this.edges[i]];
  }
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
  private readonly incoming: Neighbours;
  private readonly outgoing: Neighbours;
  /** What stands before and after a sequence: the background alone. */
  private readonly outside: Float64Array;
  private readonly onward: Float64Array;

  constructor(readonly topology: Topology) {
    this.edgeWeights = new Float64Array(topology.from.length);
    this.edgePotentials = new Float64Array(topology.from.length).fill(1);
    this.incoming = new Neighbours(topology.labelCount, topology.to, topology.from);
    this.outgoing = new Neighbours(topology.labelCount, topology.from, topology.to);
    this.outside = new Float64Array(topology.labelCount).fill(1, 0, 1);
    this.onward = new Float64Array(topology.labelCount);
  }

  setEdgeWeights(weights: ArrayLike<number>): void {
    this.edgeWeights.set(weights);
    for (let e = 0; e < weights.length; e++) this.edgePotentials[e] = Math.exp(weights[e]);
    this.incoming.setPotentials(this.edgePotentials);
    this.outgoing.setPotentials(this.edgePotentials);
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
    const { labelCount } = this.topology;
    const { starts, others, potentials: edges } = this.incoming;
    const { potentials, alpha } = this;
    const at = Math.imul(t, labelCount);
    const earlier = t > 0 ? alpha : this.outside;
    const before = t > 0 ? at - labelCount : 0;
    // alpha[t][j] = potential[t][j] · Σi alpha[t − 1][i] · edge[i][j]
    let total = 0;
    for (let j = 0, e = 0; j < labelCount; j++) {
      let sum = 0;
      for (const end = starts[j + 1]; e < end; e++) sum += earlier[before + others[e]] * edges[e];
      total += alpha[at + j] = sum * potentials[at + j];
    }
    const scale = 1 / total;
    for (let j = at; j < at + labelCount; j++) {
      alpha[j] *= scale;
      potentials[j] *= scale;
    }
    return total;
  }

  /** Fills `beta`, given all of `alpha`. Returns the scale of the step from the last position to the background. */
  backward(): number {
    const { labelCount } = this.topology;
    const { starts, others, potentials: edges } = this.outgoing;
    const { potentials, alpha, beta, onward, incoming } = this;
    const last = Math.imul(this.length - 1, labelCount);
    let ending = 0;
    for (let e = 0; e < incoming.starts[1]; e++) ending += alpha[last + incoming.others[e]] * incoming.potentials[e];
    for (let j = 0; j < labelCount; j++) onward[j] = this.outside[j] / ending;
    // beta[t][i] = Σj edge[i][j] · onward[j], where onward[j] = potential[t + 1][j] · beta[t + 1][j]
    for (let at = last; at >= 0; at -= labelCount) {
      for (let i = 0, e = 0; i < labelCount; i++) {
        let sum = 0;
        for (const end = starts[i + 1]; e < end; e++) sum += edges[e] * onward[others[e]];
        beta[at + i] = sum;
      }
      for (let j = 0; j < labelCount; j++) onward[j] = potentials[at + j] * beta[at + j];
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
