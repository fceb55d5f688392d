import { type Arrays, arraysUnder, nestArrays } from '../formats/container.js';
import { hashText, scramble } from '../text/hash.js';
import { keyOfPieces, looseKey, namePieces, nameTerms } from '../text/keys.js';
import { HashIndex } from './hash-index.js';

const PREFIX_BITS_PER_NAME = 32;

/** Names by the hashes of their exact and loose keys, and a filter that tells a scan of text when to read on. */
export class KeyIndex {
  readonly exact: HashIndex;
  readonly loose: HashIndex;
  private readonly prefixes: Uint8Array;

  constructor(arrays: Arrays) {
    this.exact = new HashIndex(arraysUnder('exact', arrays));
    this.loose = new HashIndex(arraysUnder('loose', arrays));
    this.prefixes = arrays.prefixes as Uint8Array;
  }

  static pack(names: readonly string[]): Arrays {
    const prefixes = new Uint8Array(2 ** Math.ceil(Math.log2(1 + (names.length * PREFIX_BITS_PER_NAME) / 8)));
    const exact = names.map((name) => {
      const pieces = namePieces(name);
      for (let length = 1; length <= pieces.length; length++) {
        const bit = bitOf(hashText(keyOfPieces(pieces.slice(0, length))), prefixes);
        prefixes[bit >> 3] |= 1 << (bit & 7);
      }
      return hashText(keyOfPieces(pieces));
    });
    return {
      ...nestArrays('exact', HashIndex.pack(exact)),
      ...nestArrays('loose', HashIndex.pack(names.map((name) => hashText(looseKey(nameTerms(name)))))),
      prefixes,
    };
  }

  /** False when no name is, or starts with, the pieces that have this key hash. */
  mayStartName(hash: number): boolean {
    const bit = bitOf(hash, this.prefixes);
    return (this.prefixes[bit >> 3] & (1 << (bit & 7))) !== 0;
  }
}

function bitOf(hash: number, bits: Uint8Array): number {
  return scramble(hash) & (bits.length * 8 - 1);
}
