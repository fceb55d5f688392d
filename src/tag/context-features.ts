/** Tagger features that depend on several tokens. Each gives at most one value for a token, and 0 for none. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import type { NameHit } from '../dictionary/scan.js';
import { extendHash, scramble } from '../text/hash.js';
import { fameOf } from './word-features.js';

/** Room on either side of a sentence in the arrays of `Sentence`. */
export const MARGIN = 3;

/** A sentence's tokens, from position `MARGIN` up to `end`. The margins hold zeros. */
export interface Sentence {
  end: number;
  /** Hashes of the words' stems and brief shapes. */
  stems: Int32Array;
  shapes: Int32Array;
  firstChars: Int32Array;
  /** 1 where the token touches the one before. */
  glued: Int32Array;
  /** The token's place in the longest dictionary name of several tokens that covers it. */
  listed: Int32Array;
}

export type ContextFeature = (sentence: Sentence, values: Int32Array) => void;

function join(a: number, b: number): number {
  return extendHash(scramble(a + 1), b);
}

const HYPHEN = 45;
const OPEN = 40;
const CLOSE = 41;

function pairs(
  left: 'stems' | 'shapes',
  leftOffset: number,
  right: 'stems' | 'shapes',
  rightOffset: number,
): ContextFeature {
  return (sentence, values) => {
    const a = sentence[left];
    const b = sentence[right];
    for (let t = MARGIN; t < sentence.end; t++) values[t] = join(a[t + leftOffset], b[t + rightOffset]);
  };
}

/** The word with its neighbour on one side, reading across a hyphen. */
function wordPairs(side: number): ContextFeature {
  return ({ stems, firstChars, end }, values) => {
    for (let t = MARGIN; t < end; t++)
      values[t] = join(stems[t], stems[firstChars[t + side] === HYPHEN ? t + 2 * side : t + side]);
  };
}

/** The nearest word on one side that is not part of the same unspaced chunk, such as `IL-2R`. */
function beyondChunk(side: number): ContextFeature {
  return ({ stems, glued, end }, values) => {
    const toward = side < 0 ? 0 : 1;
    for (let t = side < 0 ? MARGIN : end - 1, word = 0; t >= MARGIN && t < end; t -= side) {
      if (glued[t + toward] === 0) word = stems[t + side];
      values[t] = glued[t + toward] === 0 ? 0 : word;
    }
  };
}

export const CONTEXT_FEATURES = {
  'pair-before': wordPairs(-1),
  'pair-after': wordPairs(1),
  'two-before': pairs('stems', -2, 'stems', -1),
  'two-after': pairs('stems', 1, 'stems', 2),
  'shape-and-word-before': pairs('stems', -1, 'shapes', 0),
  'shape-and-word-after': pairs('shapes', 0, 'stems', 1),
  'word-and-shape-before': pairs('shapes', -1, 'stems', 0),
  'word-and-shape-after': pairs('stems', 0, 'shapes', 1),
  'before-chunk': beyondChunk(-1),
  'after-chunk': beyondChunk(1),
  shapes: ({ shapes, glued, end }, values) => {
    for (let t = MARGIN; t < end; t++)
      values[t] = join(join(shapes[t - 1] + glued[t], shapes[t]), shapes[t + 1] + glued[t + 1]);
  },
  spacing: ({ shapes, glued, firstChars, end }, values) => {
    for (let t = MARGIN, depth = 0; t < end; t++) {
      if (firstChars[t] === OPEN) depth++;
      values[t] = join(shapes[t], glued[t] + 2 * glued[t + 1] + (depth > 0 ? 4 : 0) + (t === MARGIN ? 8 : 0));
      if (firstChars[t] === CLOSE && depth > 0) depth--;
    }
  },
  listed: ({ listed, end }, values) => {
    for (let t = MARGIN; t < end; t++) values[t] = listed[t];
  },
  'listed-place': ({ listed, end }, values) => {
    for (let t = MARGIN; t < end; t++) values[t] = listed[t] % 48;
  },
} satisfies Record<string, ContextFeature>;
export type ContextFeatureName = keyof typeof CONTEXT_FEATURES;

/** Each token's value for `Sentence.listed`: its place in the name, the name's length and how well known its gene is. */
export function markListedNames(count: number, hits: readonly NameHit[], dictionary?: Dictionary): Int32Array {
  const marks = new Int32Array(count);
  let covered = -1;
  hits.forEach(({ first, last, keyHash }, i) => {
    if (!dictionary || first === last || first <= covered || hits[i + 1]?.first === first) return;
    const names = dictionary.keys.exact.all(keyHash);
    const citations = Math.max(...names.map((name) => dictionary.citations(dictionary.nameGenes[name])));
    const official = names.some((name) => dictionary.nameKinds[name] <= LAST_OFFICIAL_KIND);
    const oneGene = dictionary.nameGenes[names[0]] === dictionary.nameGenes[names[names.length - 1]];
    const kind = 4 * (Math.min(last - first, 3) + 4 * (official ? 2 : Number(oneGene)) + 12 * fameOf(citations));
    for (let t = first; t <= last; t++) marks[t] = kind + (t === first ? 1 : t === last ? 2 : 3);
    covered = last;
  });
  return marks;
}
