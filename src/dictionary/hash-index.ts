import type { Arrays } from '../formats/container.js';
import { scramble } from '../text/hash.js';
import { runningTotals } from './string-table.js';

/** From a hash to the positions, in the list it was packed from, that have it. */
export class HashIndex {
  private readonly buckets: Int32Array;
  /** Pairs of hash and position, bucket by bucket. */
  private readonly entries: Int32Array;
  private readonly mask: number;

  constructor({ buckets, entries }: Arrays) {
    this.buckets = buckets as Int32Array;
    this.entries = entries as Int32Array;
    this.mask = buckets.length - 2;
  }

  static pack(hashes: readonly number[]): Arrays {
    const sizes = new Int32Array(2 ** Math.ceil(Math.log2(1 + hashes.length / 2)));
    const bucketOf = (hash: number): number => scramble(hash) & (sizes.length - 1);
    for (const hash of hashes) sizes[bucketOf(hash)]++;
    const buckets = runningTotals(sizes);
    const free = buckets.slice();
    const entries = new Int32Array(2 * hashes.length);
    hashes.forEach((hash, position) => {
      const entry = 2 * free[bucketOf(hash)]++;
      entries[entry] = hash;
      entries[entry + 1] = position;
    });
    return { buckets, entries };
  }

  /** The first position with this hash, or -1. */
  first(hash: number): number {
    const bucket = scramble(hash) & this.mask;
    for (let entry = this.buckets[bucket]; entry < this.buckets[bucket + 1]; entry++) {
      if (this.entries[2 * entry] === hash) return this.entries[2 * entry + 1];
    }
    return -1;
  }

  all(hash: number): number[] {
    const bucket = scramble(hash) & this.mask;
    const positions: number[] = [];
    for (let entry = this.buckets[bucket]; entry < this.buckets[bucket + 1]; entry++) {
      if (this.entries[2 * entry] === hash) positions.push(this.entries[2 * entry + 1]);
    }
    return positions;
  }
}
