import { scramble } from '../../text/hash.js';

/** Weights are stored as whole numbers of this step, in one byte each. */
export const WEIGHT_STEP = 1 / 40;

/** Sums of weights are packed two to a 32-bit number, so that one addition serves two labels. Four hold a row. */
export const PACKED_WIDTH = 4;
const EVEN_BYTES = 0x00ff00ff;
const SIGN_BITS = 0x80808080 | 0;
const EVEN_SIGNS = SIGN_BITS & EVEN_BYTES;

export function lowLane(packed: number): number {
  return (packed << 16) >> 16;
}

/** A negative low lane has borrowed one from the high lane. */
export function highLane(packed: number): number {
  return (packed + 0x8000) >> 16;
}

/** The sum, in steps, for the label after the background and `index` others. */
export function laneOf(sums: Int32Array, at: number, index: number): number {
  const packed = sums[at + ((index >> 2) << 1) + (index & 1)];
  return (index & 2) === 0 ? lowLane(packed) : highLane(packed);
}

/**
 * Features' weights by the features' hashes. A slot holds a hash and then its weights, so that a look-up touches one
 * cache line. Only differences between labels matter, so the background's weight is 0 and is not stored.
 */
export class WeightTable {
  private readonly weights: Int8Array;
  private readonly stride: number;
  private readonly mask: number;
  /** Never read. It keeps the compiler from dropping the loads of `fetch`. */
  fetched = 0;

  constructor(
    readonly slots: Int32Array,
    labelCount: number,
  ) {
    if (labelCount > 2 * PACKED_WIDTH + 1) throw new RangeError(`${labelCount} labels do not fit in a row`);
    this.stride = strideFor(labelCount);
    this.mask = (slots.length / this.stride - 1) | 0;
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

  /** Adds the weights of the features from `from` up to `to` to the packed sums from `at` on. A hash of 0 is none. */
  addTo(hashes: Int32Array, from: number, to: number, sums: Int32Array, at: number): void {
    const { slots, stride, mask } = this;
    const secondWord = stride - 1;
    const hasSecondWord = stride > 2 ? -1 : 0;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let i = from; i < to; i++) {
      const hash = hashes[i];
      let slot = scramble(hash) & mask;
      let key = slots[Math.imul(slot, stride)];
      // An empty slot has weights of 0, so one test, which is seldom true, serves both hits and misses.
      while ((+(key !== hash) & +(key !== 0)) !== 0) key = slots[Math.imul((slot = (slot + 1) & mask), stride)];
      const row = Math.imul(slot, stride);
      // Flipping the sign bits adds 128 to each byte, which makes it safe to spread them over lanes.
      const first = slots[row + 1] ^ SIGN_BITS;
      const second = (slots[row + secondWord] & hasSecondWord) ^ SIGN_BITS;
      a = (a + (first & EVEN_BYTES)) | 0;
      b = (b + ((first >>> 8) & EVEN_BYTES)) | 0;
      c = (c + (second & EVEN_BYTES)) | 0;
      d = (d + ((second >>> 8) & EVEN_BYTES)) | 0;
    }
    const added = Math.imul(to - from, EVEN_SIGNS);
    sums[at] += (a - added) | 0;
    sums[at + 1] += (b - added) | 0;
    sums[at + 2] += (c - added) | 0;
    sums[at + 3] += (d - added) | 0;
  }

  /** Brings the features' slots into the processor's cache. Loads that depend on nothing are fetched together. */
  fetch(hashes: Int32Array, count: number): void {
    const { slots, stride, mask } = this;
    let keys = 0;
    for (let i = 0; i < count; i++) keys ^= slots[Math.imul(scramble(hashes[i]) & mask, stride)];
    this.fetched = keys;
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
  return 1 + ((labelCount + 2) >> 2);
}
