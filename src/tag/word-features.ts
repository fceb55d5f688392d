/** Tagger features that depend on one word alone, so that their scores are summed once for each word type. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import { extendHash, HASH_SEED, hashText } from '../text/hash.js';
import { isDigit, keyOfPieces, nameKey, namePieces, stemOfWord } from '../text/keys.js';
import { variantsOf } from '../text/variants.js';

/** A word's features reach the tokens up to this far on either side. */
export const REACH = 2;

/** Letters as A or a and digits as 0: the first seven, and all of them with repeats dropped. */
export function shapesOf(text: string): { shape: string; briefShape: string } {
  let shape = '';
  let briefShape = '';
  for (let i = 0, before = ''; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const kind = code >= 97 && code <= 122 ? 'a' : code >= 65 && code <= 90 ? 'A' : isDigit(code) ? '0' : text[i];
    if (i < 7) shape += kind;
    if (kind !== before) briefShape += before = kind;
  }
  return { shape, briefShape };
}

export class Word {
  readonly lower: string;
  readonly shape: string;
  readonly briefShape: string;
  readonly pieces: string[];

  constructor(readonly text: string) {
    this.lower = text.toLowerCase();
    ({ shape: this.shape, briefShape: this.briefShape } = shapesOf(text));
    this.pieces = namePieces(text, true);
  }
}

type Emit = (hash: number) => void;

export interface WordFeature {
  /** How many tokens on either side see it. */
  reach: number;
  emit(word: Word, emit: Emit, dictionary?: Dictionary): void;
}

function single(reach: number, value: (word: Word) => string): WordFeature {
  return { reach, emit: (word, emit) => emit(hashText(value(word))) };
}

/** Emits the first 2, 3 … `longest` characters met from `start` in steps of `direction`. */
function emitRuns(text: string, start: number, direction: number, longest: number, emit: Emit): void {
  let hash = HASH_SEED;
  for (let length = 1, at = start; length <= longest && at >= 0 && at < text.length; length++, at += direction) {
    hash = extendHash(hash, text.charCodeAt(at));
    if (length > 1) emit(hash);
  }
}

const WORD_CLASSES: [string, RegExp][] = [
  ['greek', /^(alpha|beta|gamma|delta|epsilon|kappa|lambda|sigma|theta|zeta|omega|eta|mu)$/i],
  ['has-greek', /alpha|beta|gamma|delta|epsilon|kappa|theta|zeta/i],
  ['roman', /^[IVX]+$/],
  ['amino-acid', /^(ala|arg|asn|asp|cys|gln|glu|gly|his|ile|leu|lys|met|phe|pro|ser|thr|trp|tyr|val)(\d|$)/i],
  ['bases', /^[ACGTU]{4,}$/],
  ['substitution', /^[A-Z]\d{2,}[A-Z]$/],
];

/** Citation counts in steps of a factor of about seven. */
export function fameOf(citations: number): number {
  return Math.floor(Math.log(1 + citations) / 2);
}

function emitListing({ text, pieces, briefShape }: Word, emit: Emit, dictionary?: Dictionary): void {
  if (!dictionary || pieces.length === 0) return;
  const listing = (key: string, spelled: string): string => {
    const names = dictionary.keys.exact.all(hashText(key));
    if (names.length === 0) return '';
    const fame = fameOf(Math.max(...names.map((name) => dictionary.citations(dictionary.nameGenes[name]))));
    const kind =
      Math.min(...names.map((name) => dictionary.nameKinds[name])) <= LAST_OFFICIAL_KIND ? 'official' : 'alias';
    const spellings = names.map((name) => dictionary.names.at(name));
    const lower = spelled[0].toLowerCase() + spelled.slice(1);
    return `${kind} ${fame} ${spellings.includes(spelled) || (spelled.length > 4 && spellings.includes(lower))}`;
  };
  const key = keyOfPieces(pieces);
  const own = listing(key, text);
  const members = Math.min(3, familyMembers(key, dictionary).length);
  const shape = briefShape.slice(0, 3);
  emit(hashText(`${own} ${shape} ${text.length < 3 ? text.length : text.length > 6}`));
  emit(hashText(`members ${members} ${own !== ''} ${shape}`));
  if (own) emit(hashText(`listed ${shape} ${Math.min(text.length, 7)}`));
  if (own || briefShape === 'a' || briefShape === '0') return;
  for (const { text: variant, rewrite } of variantsOf(text)) {
    const listed = listing(nameKey(variant), variant);
    if (listed) return emit(hashText(`${rewrite === 'singular'} ${listed}`));
  }
}

/** How many of the dictionary's names use the word. */
function emitUsage({ pieces, briefShape }: Word, emit: Emit, dictionary?: Dictionary): void {
  if (!dictionary || pieces.length === 0) return;
  const index = dictionary.tokenIndex('terms');
  const token = index.find(stemOfWord(pieces[0]));
  const names = token < 0 ? 0 : index.postingStarts[token + 1] - index.postingStarts[token];
  emit(hashText(briefShape.slice(0, 3), Math.ceil(Math.log(1 + names) / 1.5)));
}

export const WORD_FEATURES = {
  word: single(0, ({ text }) => text),
  lower: single(2, ({ lower }) => lower),
  stem: single(2, ({ lower }) => stemOfWord(lower)),
  'without-digits': single(1, ({ lower, briefShape }) =>
    briefShape.includes('0') ? lower.replace(/\d+/g, '0') : lower,
  ),
  shape: single(1, ({ shape }) => shape),
  'brief-shape': single(2, ({ briefShape }) => briefShape),
  length: single(0, ({ text, briefShape }) => `${Math.min(text.length, 12)}${briefShape[0]}`),
  ending: single(1, ({ text }) => text.slice(-3)),
  'short-ending': single(2, ({ text }) => text.slice(-2)),
  beginning: single(1, ({ text }) => text.slice(0, 3)),
  prefixes: { reach: 0, emit: ({ text }, emit) => emitRuns(text, 0, 1, 5, emit) },
  suffixes: { reach: 0, emit: ({ lower }, emit) => emitRuns(lower, lower.length - 1, -1, 5, emit) },
  'n-grams': {
    reach: 0,
    emit: ({ lower }, emit) => {
      for (let start = 0; start < Math.min(lower.length, 24); start++) emitRuns(lower, start, 1, 4, emit);
    },
  },
  pieces: { reach: 0, emit: ({ pieces }, emit) => pieces.slice(0, 4).forEach((piece) => emit(hashText(piece))) },
  class: single(1, ({ text }) => WORD_CLASSES.find(([, pattern]) => pattern.test(text))?.[0] ?? ''),
  listing: { reach: 1, emit: emitListing },
  usage: { reach: 1, emit: emitUsage },
} satisfies Record<string, WordFeature>;
export type WordFeatureName = keyof typeof WORD_FEATURES;
