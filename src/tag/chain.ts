import { Lattice } from '../learn/crf/lattice.js';
import type { SegmentLabels } from '../learn/crf/segments.js';
import { WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import type { Tokens, Vocabulary } from '../text/tokens.js';
import { type FeatureSet, WINDOW } from './feature-set.js';
import { REACH } from './word-features.js';

/** One trained CRF, which reads sentences in one direction. */
export class Chain {
  readonly lattice: Lattice;
  private readonly table: WeightTable;
  /** For each word type and place in the window, the sum of its features' weights. */
  private wordSums = new Int16Array(0);
  private typesSummed = 0;
  private vocabulary?: Vocabulary;
  private generation = 0;
  private readonly tokenSums: Int16Array;

  constructor(
    private readonly features: FeatureSet,
    labels: SegmentLabels,
    readonly backward: boolean,
    slots: Int32Array,
    edges: Float64Array,
  ) {
    this.table = new WeightTable(slots, labels.topology.labelCount);
    this.tokenSums = new Int16Array(this.table.width);
    this.lattice = new Lattice(labels.topology);
    this.lattice.setEdgeWeights(edges);
  }

  /** Sums the weights of the words that are new in the vocabulary. */
  learnWords(vocabulary: Vocabulary): void {
    if (vocabulary !== this.vocabulary || vocabulary.generation !== this.generation) {
      this.vocabulary = vocabulary;
      this.generation = vocabulary.generation;
      this.typesSummed = 0;
      this.wordSums.fill(0);
    }
    const { table } = this;
    const { words } = vocabulary;
    const size = WINDOW * table.width;
    if (this.wordSums.length < words.length * size) {
      const grown = new Int16Array(2 * words.length * size);
      grown.set(this.wordSums);
      this.wordSums = grown;
    }
    const add = (hash: number, slot: number): void =>
      table.addTo(hash, this.wordSums, this.typesSummed * size + slot * table.width);
    for (; this.typesSummed < words.length; this.typesSummed++)
      this.features.describeWord(words[this.typesSummed], add);
  }

  /** Fills the lattice, in reading order, for the sentence that the feature set has just described. */
  score({ types }: Tokens, first: number, length: number): void {
    const { table, wordSums, tokenSums, lattice } = this;
    const { width } = table;
    const { contextHashes } = this.features;
    lattice.resize(length);
    for (let t = 0; t < length; t++) {
      for (let i = 0; i < width; i++) tokenSums[i] = 0;
      for (let other = Math.max(0, t - REACH); other <= Math.min(length - 1, t + REACH); other++) {
        const row = (types[first + other] * WINDOW + other - t + REACH) * width;
        for (let i = 0; i < width; i++) tokenSums[i] += wordSums[row + i];
      }
      for (let f = 0; f < contextHashes.length; f++)
        if (contextHashes[f][t] !== 0) table.addTo(contextHashes[f][t], tokenSums, 0);
      const at = (this.backward ? length - 1 - t : t) * (width + 1);
      lattice.scores[at] = 0;
      for (let i = 0; i < width; i++) lattice.scores[at + 1 + i] = tokenSums[i] * WEIGHT_STEP;
    }
  }
}
