/** Tagger features that depend on one word alone, so that their scores are summed once for each word type. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import { extendHash, HASH_SEED, hashRange, hashText, scramble } from '../text/hash.js';
import { isDigit, keyOfPieces, nameKey } from '../text/keys.js';
import { variantsOf } from '../text/variants.js';
import type { Word } from '../text/word.js';

/** A word's features reach the tokens up to this far on either side. */
export const REACH = 2;
/** The number of tokens whose words have a say in one token's label. */
export const WINDOW = 2 * REACH + 1;
const MOST_IN_SLOT = 128;

/** One word's feature hashes, by where it stands in the window of the token that they speak of: `REACH` for itself. */
export class WordHashes {
  readonly slots = Array.from({ length: WINDOW }, () => new Int32Array(MOST_IN_SLOT));
  readonly counts = new Int32Array(WINDOW);
  /** Of the feature that is adding its values. */
  salt = 0;
  reach = 0;

  add(value: number): void {
    const hash = scramble(value ^ this.salt);
    for (let slot = REACH - this.reach; slot <= REACH + this.reach; slot++)
      this.slots[slot][this.counts[slot]++] = extendHash(hash, slot);
  }
}

export interface WordFeature {
  /** How many tokens on either side see it. */
  reach: number;
  emit(word: Word, hashes: WordHashes, dictionary?: Dictionary): void;
}

function single(reach: number, value: (word: Word) => number): WordFeature {
  return { reach, emit: (word, hashes) => hashes.add(value(word)) };
}

/** Emits the first 2, 3 … `longest` characters met from `start` in steps of `direction`. */
function emitRuns(text: string, start: number, direction: number, longest: number, hashes: WordHashes): void {
  let hash = HASH_SEED;
  for (let length = 1, at = start; length <= longest && at >= 0 && at < text.length; length++, at += direction) {
    hash = extendHash(hash, text.charCodeAt(at));
    if (length > 1) hashes.add(hash);
  }
}

/** With each number as one 0. */
function hashWithoutDigits({ lower }: Word): number {
  let hash = HASH_SEED;
  for (let i = 0, inNumber = false; i < lower.length; i++) {
    const code = lower.charCodeAt(i);
    if (!isDigit(code)) hash = extendHash(hash, code);
    else if (!inNumber) hash = extendHash(hash, 48);
    inNumber = isDigit(code);
  }
  return hash;
}

const WORD_CLASSES: [string, RegExp][] = [
  ['greek', /^(?:alpha|beta|gamma|delta|epsilon|kappa|lambda|sigma|theta|zeta|omega|eta|mu)$/i],
  ['has-greek', /alpha|beta|gamma|delta|epsilon|kappa|theta|zeta/i],
  ['roman', /^[IVX]+$/],
  ['amino-acid', /^(?:ala|arg|asn|asp|cys|gln|glu|gly|his|ile|leu|lys|met|phe|pro|ser|thr|trp|tyr|val)(?:\d|$)/i],
  ['bases', /^[ACGTU]{4,}$/],
  ['substitution', /^[A-Z]\d{2,}[A-Z]$/],
];
/** Spares most words the patterns one by one. */
const ANY_CLASS = new RegExp(WORD_CLASSES.map(([, { source }]) => source).join('|'), 'i');

function classOf({ text }: Word): string {
  return (ANY_CLASS.test(text) ? WORD_CLASSES.find(([, pattern]) => pattern.test(text))?.[0] : undefined) ?? '';
}

/** Citation counts in steps of a factor of about seven. */
export function fameOf(citations: number): number {
  return Math.floor(Math.log(1 + citations) / 2);
}

/** 0 for a key that no name has. Else a code for how well known its gene is, how official, and whether it is spelled so. */
function listingOf(key: string, spelled: string, dictionary: Dictionary): number {
  const hash = hashText(key);
  if (!dictionary.keys.mayStartName(hash)) return 0;
  const lower = spelled.length > 4 ? spelled[0].toLowerCase() + spelled.slice(1) : spelled;
  let citations = -1;
  let official = false;
  let same = false;
  for (const name of dictionary.keys.exact.all(hash)) {
    citations = Math.max(citations, dictionary.citations(dictionary.nameGenes[name]));
    official ||= dictionary.nameKinds[name] <= LAST_OFFICIAL_KIND;
    same ||= dictionary.names.isAscii(name, spelled) || dictionary.names.isAscii(name, lower);
  }
  return citations < 0 ? 0 : 1 + 4 * fameOf(citations) + 2 * Number(official) + Number(same);
}

function emitListing({ text, pieces, briefShape }: Word, hashes: WordHashes, dictionary?: Dictionary): void {
  if (!dictionary || pieces.length === 0) return;
  const key = keyOfPieces(pieces);
  const own = listingOf(key, text, dictionary);
  const members = Math.min(3, familyMembers(key, dictionary).length);
  const shape = hashRange(briefShape, 0, 3);
  hashes.add(extendHash(shape, 4 * own + (text.length < 3 ? text.length - 1 : text.length > 6 ? 3 : 2)));
  hashes.add(extendHash(shape, 1000 + 2 * members + Number(own > 0)));
  if (own > 0) hashes.add(extendHash(shape, 2000 + Math.min(text.length, 7)));
  if (own > 0 || briefShape === 'a' || briefShape === '0' || (briefShape === 'Aa' && text.length > 6)) return;
  for (const { text: variant, rewrite } of variantsOf(text)) {
    const listed = listingOf(nameKey(variant), variant, dictionary);
    if (listed > 0) return hashes.add(2 * listed + Number(rewrite === 'singular'));
  }
}

/** How many of the dictionary's names use the word. */
function emitUsage(word: Word, hashes: WordHashes, dictionary?: Dictionary): void {
  if (!dictionary || word.pieces.length === 0) return;
  const index = dictionary.tokenIndex('terms');
  const token = index.find(word.stemOf(word.pieces[0]));
  const names = token < 0 ? 0 : index.postingStarts[token + 1] - index.postingStarts[token];
  hashes.add(hashRange(word.briefShape, 0, 3, Math.ceil(Math.log(1 + names) / 1.5)));
}

export const WORD_FEATURES = {
  word: single(0, ({ text }) => hashText(text)),
  lower: single(2, ({ lower }) => hashText(lower)),
  stem: single(2, ({ stem }) => hashText(stem)),
  'without-digits': single(1, hashWithoutDigits),
  shape: single(1, ({ shapeHash }) => shapeHash),
  'brief-shape': single(2, ({ briefShape }) => hashText(briefShape)),
  length: single(0, ({ text, briefShape }) => hashRange(briefShape, 0, 1, hashText(`${Math.min(text.length, 12)}`))),
  ending: single(1, ({ text }) => hashRange(text, text.length - 3, text.length)),
  'short-ending': single(2, ({ text }) => hashRange(text, text.length - 2, text.length)),
  beginning: single(1, ({ text }) => hashRange(text, 0, 3)),
  prefixes: { reach: 0, emit: ({ text }, hashes) => emitRuns(text, 0, 1, 5, hashes) },
  suffixes: { reach: 0, emit: ({ lower }, hashes) => emitRuns(lower, lower.length - 1, -1, 5, hashes) },
  'n-grams': {
    reach: 0,
    emit: ({ lower }, hashes) => {
      for (let start = 0; start < Math.min(lower.length, 24); start++) emitRuns(lower, start, 1, 4, hashes);
    },
  },
  pieces: {
    reach: 0,
    emit: ({ pieces }, hashes) => {
      for (let i = 0; i < Math.min(pieces.length, 4); i++) hashes.add(hashText(pieces[i]));
    },
  },
  class: single(1, (word) => hashText(classOf(word))),
  listing: { reach: 1, emit: emitListing },
  usage: { reach: 1, emit: emitUsage },
} satisfies Record<string, WordFeature>;
export type WordFeatureName = keyof typeof WORD_FEATURES;
