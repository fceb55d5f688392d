import { Lattice } from '../learn/crf/lattice.js';
import type { SegmentLabels } from '../learn/crf/segments.js';
import { laneOf, PACKED_WIDTH, WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import type { FeatureSet } from './feature-set.js';
import { REACH, WINDOW } from './word-features.js';

/** exp(score) for scores from −40 to 40, by their number of steps. */
const MOST_STEPS = 40 / WEIGHT_STEP;
const POTENTIALS = Float64Array.from({ length: 2 * MOST_STEPS + 1 }, (_, i) =>
  Math.exp((i - MOST_STEPS) * WEIGHT_STEP),
);

const ROW = WINDOW * PACKED_WIDTH;

/** One trained CRF, which reads sentences in one direction. */
export class Chain {
  readonly lattice: Lattice;
  private readonly table: WeightTable;
  /** For each word type and place in the window, the sum of its features' weights. */
  private readonly wordSums: TypeTable;
  /** The packed scores of the current sentence's tokens. */
  readonly tokenSums = new Int32Array(MAX_SENTENCE_TOKENS * PACKED_WIDTH);

  constructor(
    private readonly features: FeatureSet,
    labels: SegmentLabels,
    readonly backward: boolean,
    slots: Int32Array,
    edges: Float64Array,
  ) {
    const table = (this.table = new WeightTable(slots, labels.topology.labelCount));
    this.lattice = new Lattice(labels.topology);
    this.lattice.setEdgeWeights(edges);
    this.lattice.resize(MAX_SENTENCE_TOKENS);
    this.wordSums = new TypeTable(ROW, (word, sums, at) => {
      const { slots, counts } = features.describeWord(word);
      for (let slot = 0; slot < WINDOW; slot++) table.fetch(slots[slot], counts[slot]);
      for (let slot = 0; slot < WINDOW; slot++)
        table.addTo(slots[slot], 0, counts[slot], sums, at + slot * PACKED_WIDTH);
    });
  }

  /** Scores a sentence's tokens by the words in their windows. */
  sumWords({ types, vocabulary }: Tokens, first: number, length: number): void {
    const wordSums = this.wordSums.of(vocabulary);
    const { tokenSums } = this;
    for (let lane = 0; lane < PACKED_WIDTH; lane++) {
      // The running sums of the two tokens before a word, of its own and of the next.
      let twoBefore = 0;
      let before = 0;
      let own = 0;
      let next = 0;
      for (let t = 0; t < length; t++) {
        const row = (Math.imul(types[first + t], ROW) + lane) | 0;
        if (t >= REACH) tokenSums[PACKED_WIDTH * (t - REACH) + lane] = twoBefore + wordSums[row + 4 * PACKED_WIDTH];
        twoBefore = (before + wordSums[row + 3 * PACKED_WIDTH]) | 0;
        before = (own + wordSums[row + 2 * PACKED_WIDTH]) | 0;
        own = (next + wordSums[row + PACKED_WIDTH]) | 0;
        next = wordSums[row];
      }
      if (length > 1) tokenSums[PACKED_WIDTH * (length - 2) + lane] = twoBefore;
      tokenSums[PACKED_WIDTH * (length - 1) + lane] = before;
    }
  }

  /** Adds the context features to the sentence's tokens at the first `count` positions. */
  addContext(positions: Int32Array, count: number): void {
    const { table, tokenSums } = this;
    const { contextCount } = this.features;
    const hashes = this.features.describeTokens(positions, count);
    table.fetch(hashes, count * contextCount);
    for (let i = 0, at = 0; i < count; i++, at += contextCount)
      table.addTo(hashes, at, at + contextCount, tokenSums, PACKED_WIDTH * positions[i]);
  }

  /** Makes the sentence's tokens from `from` up to `to` the lattice's sequence, and sums over its paths. */
  read(from: number, to: number): void {
    const { tokenSums, lattice } = this;
    const { labelCount } = lattice.topology;
    const { potentials } = lattice;
    lattice.length = to - from;
    for (let i = 0, at = 0; i < lattice.length; i++, at += labelCount) {
      const t = this.backward ? to - 1 - i : from + i;
      potentials[at] = 1;
      for (let label = 1; label < labelCount; label++) {
        const steps = laneOf(tokenSums, PACKED_WIDTH * t, label - 1);
        potentials[at + label] = POTENTIALS[MOST_STEPS + Math.max(-MOST_STEPS, Math.min(MOST_STEPS, steps))];
      }
      lattice.forward(i);
    }
    lattice.backward();
  }
}
