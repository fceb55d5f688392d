/** Trains a CRF by AdaGrad (Duchi, Hazan and Singer 2011), with feature dropout and averaged weights. */
import { type Random, seededRandom, shuffled } from '../random.js';
import { Lattice, type Topology } from './lattice.js';

export interface TrainingSequence {
  /** Position t has the features from `featureStarts[t]` to `featureStarts[t + 1]`. */
  featureStarts: Int32Array;
  features: Int32Array;
  /** The labels that may be right at each position, as bits. Where there are several, their likelihoods add. */
  allowed: Int32Array;
}

export interface CrfWeights {
  /** `labelCount` for each feature. */
  features: Float32Array;
  edges: Float64Array;
}

export interface CrfTraining {
  epochs: number;
  learningRate: number;
  /** The share of features hidden at each position, so that no label leans on one feature. */
  dropout: number;
  seed: number;
}

/** Positions whose marginals are this close to the truth teach too little to be worth an update. */
const LEAST_GRADIENT = 0.004;
const INITIAL_SQUARES = 0.3;

/** The gradient of one sequence's negative log-likelihood. */
export class Gradient {
  /** With respect to the score of each label at each position. */
  scores = new Float64Array(0);
  readonly edges: Float64Array;

  constructor(private readonly lattice: Lattice) {
    this.edges = new Float64Array(lattice.topology.from.length);
  }

  /** Takes the potentials in the lattice, which it overwrites. */
  compute(allowed: Int32Array): void {
    const { lattice } = this;
    const { labelCount } = lattice.topology;
    const size = lattice.length * labelCount;
    if (this.scores.length < size) this.scores = new Float64Array(2 * size);
    this.edges.fill(0);
    lattice.forwardBackward();
    lattice.addEdgeCounts(this.edges, 1);
    for (let t = 0, at = 0; t < lattice.length; t++) {
      for (let label = 0; label < labelCount; label++, at++) {
        this.scores[at] = lattice.alpha[at] * lattice.beta[at];
        if ((allowed[t] & (1 << label)) === 0) lattice.potentials[at] = 0;
      }
    }
    lattice.forwardBackward();
    lattice.addEdgeCounts(this.edges, -1);
    for (let at = 0; at < size; at++) this.scores[at] -= lattice.alpha[at] * lattice.beta[at];
  }
}

class Trainer {
  private readonly lattice: Lattice;
  private readonly gradient: Gradient;
  private readonly featureSquares: Float32Array;
  private readonly edgeSquares: Float64Array;
  private kept = new Int32Array(0);
  private keptStarts = new Int32Array(0);

  constructor(
    topology: Topology,
    private readonly weights: CrfWeights,
    private readonly settings: CrfTraining,
    private readonly random: Random,
  ) {
    this.lattice = new Lattice(topology);
    this.gradient = new Gradient(this.lattice);
    this.featureSquares = new Float32Array(weights.features.length / topology.labelCount).fill(INITIAL_SQUARES);
    this.edgeSquares = new Float64Array(weights.edges.length).fill(INITIAL_SQUARES);
  }

  step(sequence: TrainingSequence): void {
    this.score(sequence);
    this.gradient.compute(sequence.allowed);
    const { labelCount } = this.lattice.topology;
    const { learningRate } = this.settings;
    const { kept, keptStarts, featureSquares } = this;
    const { features, edges } = this.weights;
    const slopes = this.gradient.scores;
    for (let t = 0, at = 0; t < this.lattice.length; t++, at += labelCount) {
      let squares = 0;
      for (let label = 0; label < labelCount; label++) squares += slopes[at + label] ** 2;
      if (squares < LEAST_GRADIENT ** 2) continue;
      for (let i = keptStarts[t]; i < keptStarts[t + 1]; i++) {
        const rate = learningRate / Math.sqrt((featureSquares[kept[i]] += squares));
        const row = kept[i] * labelCount;
        for (let label = 0; label < labelCount; label++) features[row + label] -= rate * slopes[at + label];
      }
    }
    this.gradient.edges.forEach((slope, e) => {
      edges[e] -= (learningRate * slope) / Math.sqrt((this.edgeSquares[e] += slope ** 2));
    });
  }

  private score({ featureStarts, features, allowed }: TrainingSequence): void {
    const { lattice } = this;
    const { labelCount } = lattice.topology;
    const { dropout } = this.settings;
    if (this.kept.length < features.length) this.kept = new Int32Array(2 * features.length);
    if (this.keptStarts.length < featureStarts.length) this.keptStarts = new Int32Array(2 * featureStarts.length);
    lattice.resize(allowed.length);
    lattice.setEdgeWeights(this.weights.edges);
    const { kept, keptStarts } = this;
    const { potentials } = lattice;
    const weights = this.weights.features;
    const dropBelow = dropout * 2 ** 32;
    // A linear congruential generator, inline because it runs for every feature.
    let noise = Math.floor(this.random() * 2 ** 32) | 0;
    let count = 0;
    for (let t = 0, at = 0; t < allowed.length; t++, at += labelCount) {
      for (let i = featureStarts[t]; i < featureStarts[t + 1]; i++) {
        noise = (Math.imul(noise, 1664525) + 1013904223) | 0;
        kept[count] = features[i];
        count += Number(noise >>> 0 >= dropBelow);
      }
      keptStarts[t + 1] = count;
      for (let label = 0; label < labelCount; label++) {
        let sum = 0;
        for (let i = keptStarts[t]; i < count; i++) sum += weights[kept[i] * labelCount + label];
        potentials[at + label] = Math.exp(sum / (1 - dropout));
      }
    }
  }
}

/** Trains from `initial`, which it leaves unchanged, and returns the mean weights of the later half of the epochs. */
export function trainCrf(
  sequences: readonly TrainingSequence[],
  topology: Topology,
  initial: CrfWeights,
  settings: CrfTraining,
): CrfWeights {
  const weights = { features: initial.features.slice(), edges: initial.edges.slice() };
  const mean = { features: new Float32Array(weights.features.length), edges: new Float64Array(weights.edges.length) };
  const random = seededRandom(settings.seed);
  const trainer = new Trainer(topology, weights, settings, random);
  const averaged = Math.ceil(settings.epochs / 2);
  for (let epoch = 0; epoch < settings.epochs; epoch++) {
    for (const sequence of shuffled(sequences, random)) trainer.step(sequence);
    if (epoch < settings.epochs - averaged) continue;
    for (let i = 0; i < mean.features.length; i++) mean.features[i] += weights.features[i] / averaged;
    for (let e = 0; e < mean.edges.length; e++) mean.edges[e] += weights.edges[e] / averaged;
  }
  return mean;
}
