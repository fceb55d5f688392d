import { scramble } from '../../text/hash.js';

/** Weights are stored as whole numbers of this step, in one byte each. */
export const WEIGHT_STEP = 1 / 40;

/**
 * Features' weights by the features' hashes. A slot holds a hash and then its weights, so that a look-up touches one
 * cache line. Only differences between labels matter, so the background's weight is 0 and is not stored.
 */
export class WeightTable {
  /** Weights in a row: one for each label after the background. */
  readonly width: number;
  readonly weights: Int8Array;
  private readonly stride: number;
  private readonly mask: number;

  constructor(
    readonly slots: Int32Array,
    labelCount: number,
  ) {
    this.width = labelCount - 1;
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

  /** Where the feature's weights start in `weights`, or -1. */
  find(hash: number): number {
    const at = this.probe(hash || 1);
    return this.slots[at] === 0 ? -1 : 4 * at + 4;
  }

  /** Adds the feature's weights, in steps, to `sums` from `at` on. */
  addTo(hash: number, sums: Int16Array, at: number): void {
    const row = this.find(hash);
    if (row >= 0) for (let i = 0; i < this.width; i++) sums[at + i] += this.weights[row + i];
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
