/** Tagger features that depend on several tokens. Each gives at most one value for a token, and 0 for none. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import type { NameHit } from '../dictionary/scan.js';
import { extendHash, scramble } from '../text/hash.js';
import { pooled } from '../text/pool.js';
import { fameOf } from './word-features.js';

/** Room on either side of a sentence in the arrays of `Sentence`. */
export const MARGIN = 3;

/** A sentence's tokens, from position `MARGIN` on. The margins hold zeros. */
export interface Sentence {
  /** Hashes of the words' stems and brief shapes. */
  stems: Int32Array;
  shapes: Int32Array;
  firstChars: Int32Array;
  /** 1 where the token touches the one before. */
  glued: Int32Array;
  /** 1 for round brackets and what stands in them. */
  bracketed: Int32Array;
  /** The token's place in the longest dictionary name of several tokens that covers it. */
  listed: Int32Array;
}

export type ContextFeature = (sentence: Sentence, t: number) => number;

function join(a: number, b: number): number {
  return extendHash(scramble(a + 1), b);
}

const HYPHEN = 45;

export const CONTEXT_FEATURES = {
  // A word's neighbour is read across a hyphen.
  'pair-before': ({ stems, firstChars }, t) => join(stems[t], stems[firstChars[t - 1] === HYPHEN ? t - 2 : t - 1]),
  'pair-after': ({ stems, firstChars }, t) => join(stems[t], stems[firstChars[t + 1] === HYPHEN ? t + 2 : t + 1]),
  'two-before': ({ stems }, t) => join(stems[t - 2], stems[t - 1]),
  'two-after': ({ stems }, t) => join(stems[t + 1], stems[t + 2]),
  'shape-and-word-before': ({ stems, shapes }, t) => join(stems[t - 1], shapes[t]),
  'shape-and-word-after': ({ stems, shapes }, t) => join(shapes[t], stems[t + 1]),
  'word-and-shape-before': ({ stems, shapes }, t) => join(shapes[t - 1], stems[t]),
  'word-and-shape-after': ({ stems, shapes }, t) => join(stems[t], shapes[t + 1]),
  // The nearest word on one side that is not part of the same unspaced chunk, such as `IL-2R`.
  'before-chunk': ({ stems, glued }, t) => {
    let first = t;
    while (glued[first] === 1) first--;
    return first === t ? 0 : stems[first - 1];
  },
  'after-chunk': ({ stems, glued }, t) => {
    let last = t;
    while (glued[last + 1] === 1) last++;
    return last === t ? 0 : stems[last + 1];
  },
  shapes: ({ shapes, glued }, t) => join(join(shapes[t - 1] + glued[t], shapes[t]), shapes[t + 1] + glued[t + 1]),
  spacing: ({ shapes, glued, bracketed }, t) =>
    join(shapes[t], glued[t] + 2 * glued[t + 1] + 4 * bracketed[t] + (t === MARGIN ? 8 : 0)),
  listed: ({ listed }, t) => listed[t],
  'listed-place': ({ listed }, t) => listed[t] % 48,
} satisfies Record<string, ContextFeature>;
export type ContextFeatureName = keyof typeof CONTEXT_FEATURES;

/** Each token's value for `Sentence.listed`: its place in the name, the name's length and how well known its gene is. */
export function markListedNames(count: number, hits: readonly NameHit[], dictionary?: Dictionary): Int32Array {
  const marks = pooled(Int32Array, count);
  for (let i = 0, covered = -1; dictionary && i < hits.length; i++) {
    const { first, last, keyHash } = hits[i];
    if (first === last || first <= covered || (i + 1 < hits.length && hits[i + 1].first === first)) continue;
    const names = dictionary.keys.exact.all(keyHash);
    let citations = 0;
    let official = false;
    for (const name of names) {
      citations = Math.max(citations, dictionary.citations(dictionary.nameGenes[name]));
      official ||= dictionary.nameKinds[name] <= LAST_OFFICIAL_KIND;
    }
    const oneGene = dictionary.nameGenes[names[0]] === dictionary.nameGenes[names[names.length - 1]];
    const kind = 4 * (Math.min(last - first, 3) + 4 * (official ? 2 : Number(oneGene)) + 12 * fameOf(citations));
    for (let t = first; t <= last; t++) marks[t] = kind + (t === first ? 1 : t === last ? 2 : 3);
    covered = last;
  }
  return marks;
}
