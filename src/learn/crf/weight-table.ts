import { scramble } from '../../text/hash.js';

/** Weights are stored as whole numbers of this step, in one byte each. */
export const WEIGHT_STEP = 1 / 40;

/** Sums of weights are packed two to a 32-bit number, so that one addition serves two labels. Four hold a row. */
export const PACKED_WIDTH = 4;
const EVEN_BYTES = 0x00ff00ff;
const SIGN_BITS = 0x80808080 | 0;
const EVEN_SIGNS = SIGN_BITS & EVEN_BYTES;

/** The sum, in steps, for the label after the background and `index` others. */
export function laneOf(sums: Int32Array, at: number, index: number): number {
  const packed = sums[at + ((index >> 2) << 1) + (index & 1)];
  // A negative low lane has borrowed one from the high lane.
  return (index & 2) === 0 ? (packed << 16) >> 16 : (packed + 0x8000) >> 16;
}

/**
 * Features' weights by the features' hashes. A slot holds a hash and then its weights, so that a look-up touches one
 * cache line. Only differences between labels matter, so the background's weight is 0 and is not stored.
 */
export class WeightTable {
  private readonly weights: Int8Array;
  private readonly stride: number;
  private readonly mask: number;

  constructor(
    readonly slots: Int32Array,
    labelCount: number,
  ) {
    if (labelCount > 2 * PACKED_WIDTH + 1) throw new RangeError(`${labelCount} labels do not fit in a row`);
    this.stride = strideFor(labelCount);
    this.mask = slots.length / this.stride - 1;
    this.weights = new Int8Array(slots.buffer, slots.byteOffset, slots.byteLength);
  }

  /** `weights` has `labelCount` for each hash. Features whose weights are all under `least` are left out. */
  static pack(hashes: readonly number[], weights: Float32Array, labelCount: number, least: number): WeightTable {
    const relative = (feature: number, label: number): number =>
      weights[feature * labelCount + label] - weights[feature * labelCount];
    const kept = [...hashes.keys()].filter((feature) => {
      for (let label = 1; label < labelCount; label++) if (Math.abs(relative(feature, label)) >= least) return true;
      return false;
    });
    const slotCount = 2 ** Math.ceil(Math.log2(2 + kept.length * 1.6));
    const table = new WeightTable(new Int32Array(slotCount * strideFor(labelCount)), labelCount);
    for (const feature of kept) {
      const at = table.probe(hashes[feature] || 1);
      table.slots[at] = hashes[feature] || 1;
      for (let label = 1; label < labelCount; label++) {
        table.weights[4 * at + 3 + label] = Math.max(
          -127,
          Math.min(127, Math.round(relative(feature, label) / WEIGHT_STEP)),
        );
      }
    }
    return table;
  }

  /** The feature's row, or -1. */
  find(hash: number): number {
    const at = this.probe(hash || 1);
    return this.slots[at] === 0 ? -1 : at + 1;
  }

  weightAt(row: number, label: number): number {
    return this.weights[4 * row + label - 1] * WEIGHT_STEP;
  }

  /** Adds the feature's weights to the packed sums from `at` on. */
  addTo(hash: number, sums: Int32Array, at: number): void {
    const row = this.find(hash);
    if (row < 0) return;
    for (let word = 0; word + 1 < this.stride; word++, at += 2) {
      // Flipping the sign bits adds 128 to each byte, which makes it safe to spread them over lanes.
      const bytes = this.slots[row + word] ^ SIGN_BITS;
      sums[at] += (bytes & EVEN_BYTES) - EVEN_SIGNS;
      sums[at + 1] += ((bytes >>> 8) & EVEN_BYTES) - EVEN_SIGNS;
    }
  }

  /**
   * Brings the features' slots into the processor's cache, and says whether any is in use. Loads that depend on nothing
   * are fetched together, not one after another.
   */
  fetch(hashes: Int32Array, count: number): boolean {
    const { slots, stride, mask } = this;
    let used = 0;
    for (let i = 0; i < count; i++) used |= slots[(scramble(hashes[i] || 1) & mask) * stride];
    return used !== 0;
  }

  hashes(): number[] {
    return [...this.slots.filter((hash, at) => at % this.stride === 0 && hash !== 0)];
  }

  private probe(hash: number): number {
    const { slots, stride, mask } = this;
    let slot = scramble(hash) & mask;
    while (slots[slot * stride] !== hash && slots[slot * stride] !== 0) slot = (slot + 1) & mask;
    return slot * stride;
  }
}

function strideFor(labelCount: number): number {
  return 1 + Math.ceil((labelCount - 1) / 4);
}
