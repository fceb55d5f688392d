import { Lattice } from '../learn/crf/lattice.js';
import type { SegmentLabels } from '../learn/crf/segments.js';
import { laneOf, PACKED_WIDTH, WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import { type FeatureSet, WINDOW } from './feature-set.js';
import { REACH } from './word-features.js';

/** exp(score) for scores from −40 to 40, by their number of steps. */
const MOST_STEPS = 40 / WEIGHT_STEP;
const POTENTIALS = Float64Array.from({ length: 2 * MOST_STEPS + 1 }, (_, i) =>
  Math.exp((i - MOST_STEPS) * WEIGHT_STEP),
);

const MOST_WORD_FEATURES = 256;

/** One trained CRF, which reads sentences in one direction. */
export class Chain {
  readonly lattice: Lattice;
  private readonly table: WeightTable;
  /** For each word type and place in the window, the sum of its features' weights. */
  private readonly wordSums: TypeTable;
  private readonly hashes: Int32Array;
  /** The packed scores of the current sentence's tokens. */
  readonly tokenSums = new Int32Array(MAX_SENTENCE_TOKENS * PACKED_WIDTH);

  constructor(
    private readonly features: FeatureSet,
    labels: SegmentLabels,
    readonly backward: boolean,
    slots: Int32Array,
    edges: Float64Array,
  ) {
    this.table = new WeightTable(slots, labels.topology.labelCount);
    this.lattice = new Lattice(labels.topology);
    this.lattice.setEdgeWeights(edges);
    this.lattice.resize(MAX_SENTENCE_TOKENS);
    this.hashes = new Int32Array(features.contextCount);
    const hashes = new Int32Array(MOST_WORD_FEATURES);
    const slotsOf = new Uint8Array(MOST_WORD_FEATURES);
    let count = 0;
    const note = (hash: number, slot: number): void => {
      hashes[count] = hash;
      slotsOf[count++] = slot;
    };
    this.wordSums = new TypeTable(WINDOW * PACKED_WIDTH, (word, sums, at) => {
      count = 0;
      features.describeWord(word, note);
      if (!this.table.fetch(hashes, count)) return;
      for (let i = 0; i < count; i++) this.table.addTo(hashes[i], sums, at + slotsOf[i] * PACKED_WIDTH);
    });
  }

  /** Scores a sentence's tokens by the words in their windows. */
  sumWords({ types, vocabulary }: Tokens, first: number, length: number): void {
    const wordSums = this.wordSums.of(vocabulary);
    const { tokenSums } = this;
    for (let t = 0; t < length; t++) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      const end = Math.min(length, t + REACH + 1);
      for (let other = Math.max(0, t - REACH); other < end; other++) {
        const row = (types[first + other] * WINDOW + other - t + REACH) * PACKED_WIDTH;
        a = (a + wordSums[row]) | 0;
        b = (b + wordSums[row + 1]) | 0;
        c = (c + wordSums[row + 2]) | 0;
        d = (d + wordSums[row + 3]) | 0;
      }
      tokenSums[PACKED_WIDTH * t] = a;
      tokenSums[PACKED_WIDTH * t + 1] = b;
      tokenSums[PACKED_WIDTH * t + 2] = c;
      tokenSums[PACKED_WIDTH * t + 3] = d;
    }
  }

  /** Adds the context features to the sentence's token `t`, and makes it the lattice's next position. */
  read(t: number): void {
    const { table, tokenSums, lattice, features, hashes } = this;
    const { labelCount } = lattice.topology;
    for (let f = 0; f < hashes.length; f++) hashes[f] = features.contextHash(f, t);
    if (table.fetch(hashes, hashes.length)) {
      for (let f = 0; f < hashes.length; f++) if (hashes[f] !== 0) table.addTo(hashes[f], tokenSums, PACKED_WIDTH * t);
    }
    const { potentials } = lattice;
    const at = lattice.length * labelCount;
    potentials[at] = 1;
    for (let label = 1; label < labelCount; label++) {
      const steps = laneOf(tokenSums, PACKED_WIDTH * t, label - 1);
      potentials[at + label] = POTENTIALS[MOST_STEPS + Math.max(-MOST_STEPS, Math.min(MOST_STEPS, steps))];
    }
    lattice.forward(lattice.length++);
  }
}
