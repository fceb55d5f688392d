import jaro from 'talisman/metrics/jaro.js';
import jaroWinkler from 'talisman/metrics/jaro-winkler.js';
import type { TokenIndex } from '../dictionary/token-index.js';

export const SIMILARITIES = { jaro, 'jaro-winkler': jaroWinkler };
export type Similarity = keyof typeof SIMILARITIES;

/** softTFIDF pairs tokens that are at least this similar. The allowance is for similarities of exactly 0.9. */
export const LEAST_SIMILARITY = 0.9 - 1e-9;

/** Winkler's bonus, at most four tenths of what Jaro's score lacks, can lift a score this low to the least similarity. */
const LEAST_JARO = { jaro: LEAST_SIMILARITY, 'jaro-winkler': (LEAST_SIMILARITY - 0.4) / 0.6 };

/** Dictionary tokens, by number, and their similarity to a mention's token. */
export type Neighbours = Map<number, number>;

function characterSet(token: string): number {
  let set = 0;
  for (let i = 0; i < token.length; i++) set |= 1 << token.charCodeAt(i);
  return set;
}

function countBits(bits: number): number {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Finds all of a token's neighbours, ruling most tokens out by length and by the characters that they lack. */
export function neighbourFinder(index: TokenIndex, similarity: Similarity): (token: string) => Neighbours {
  const tokens = index.tokens.all();
  const sets = Int32Array.from(tokens, characterSet);
  const byLength: number[][] = [];
  tokens.forEach((token, id) => (byLength[token.length] ??= []).push(id));
  return (token) => {
    const neighbours: Neighbours = new Map();
    const set = characterSet(token);
    byLength.forEach((ids, length) => {
      // Jaro's score is at most (m / |a| + m / |b| + 1) / 3 for m matching characters.
      const leastMatches = (3 * LEAST_JARO[similarity] - 1) / (1 / token.length + 1 / length);
      if (Math.min(length, token.length) < leastMatches) return;
      for (const id of ids) {
        if (token.length - countBits(set & ~sets[id]) < leastMatches) continue;
        if (length - countBits(sets[id] & ~set) < leastMatches) continue;
        const score = SIMILARITIES[similarity](token, tokens[id]);
        if (score >= LEAST_SIMILARITY) neighbours.set(id, score);
      }
    });
    return neighbours;
  };
}
