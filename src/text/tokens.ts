import { HARD_BREAK } from './fold.js';
import { extendHash, HASH_SEED, scramble } from './hash.js';
import { countUpTo, type Span } from './span.js';

/** Models record this, because their features mean nothing under another way of folding and splitting text. */
export const TOKENIZER_VERSION = 1;

/** Longer runs are cut, so that no per-word work can grow with an endless word. */
const MAX_TOKEN_LENGTH = 48;
const MAX_SENTENCE_TOKENS = 400;
const DEFAULT_MAX_TYPES = 100_000;

/** Folded text as runs of letters and digits, and single marks. Each array has one entry for each token. */
export interface Tokens {
  text: string;
  count: number;
  starts: Int32Array;
  ends: Int32Array;
  /** Indexes into the vocabulary. */
  types: Int32Array;
  /** Each sentence's first token, then `count`. */
  sentenceStarts: number[];
  vocabulary: Vocabulary;
}

/** Numbers the distinct words, so that what depends on a word alone is worked out once and kept by number. */
export class Vocabulary {
  words: string[] = [];
  /** Rises when the vocabulary is emptied. Whatever is kept by type must then be dropped. */
  generation = 0;
  private hashes: number[] = [];
  private slots = new Int32Array(1 << 12);

  constructor(private readonly maxTypes: number = DEFAULT_MAX_TYPES) {}

  /** Called between documents only, so that a document's types stay valid while it is in use. */
  emptyIfFull(): void {
    if (this.words.length < this.maxTypes) return;
    this.words = [];
    this.hashes = [];
    this.slots.fill(0);
    this.generation++;
  }

  intern(text: string, start: number, end: number, hash: number): number {
    const mask = this.slots.length - 1;
    let slot = scramble(hash) & mask;
    for (; this.slots[slot] !== 0; slot = (slot + 1) & mask) {
      const type = this.slots[slot] - 1;
      if (this.hashes[type] === hash && isAt(this.words[type], text, start, end)) return type;
    }
    this.hashes.push(hash);
    this.slots[slot] = this.words.push(detach(text.slice(start, end)));
    if (this.words.length * 2 > mask) this.grow();
    return this.words.length - 1;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 2);
    const mask = this.slots.length - 1;
    this.hashes.forEach((hash, type) => {
      let slot = scramble(hash) & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = type + 1;
    });
  }
}

function isAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  return true;
}

/** A slice of 13 characters or more points into its parent. Caches copy it, or they would keep whole documents alive. */
export function detach(ascii: string): string {
  return ascii.length < 13 ? ascii : Buffer.from(ascii, 'latin1').toString('latin1');
}

const WORD_CHARS = Uint8Array.from({ length: 128 }, (_, code) => Number(/[A-Za-z0-9]/.test(String.fromCharCode(code))));
const BREAK = HARD_BREAK.charCodeAt(0);
const SPACE = 32;

export function isWordChar(code: number): boolean {
  return code < 128 && WORD_CHARS[code] === 1;
}

const ABBREVIATED = new Set(['al', 'vs', 'Fig', 'Figs', 'approx', 'ca', 'cf', 'no', 'No', 'St', 'Dr', 'sp', 'spp']);

/** Whether a sentence ends at the mark at `mark`, given that a space and the word from `start` to `end` follow it. */
function endsSentence(text: string, mark: number, before: string, start: number, end: number): boolean {
  const char = text[mark];
  if (char !== '.') return char === '?' || char === '!';
  if (ABBREVIATED.has(before) || (before.length === 1 && text[mark - 2] === '.')) return false;
  // Gene names such as p53 and mTOR start sentences in lower case, but the second word of "E. coli" does not.
  return /[^a-z]/.test(text.slice(start, end));
}

let scratch = new Int32Array(3 * 4096);

/** Splits folded text into tokens and sentences. */
export function tokenize(text: string, vocabulary: Vocabulary): Tokens {
  vocabulary.emptyIfFull();
  if (scratch.length < 3 * text.length) scratch = new Int32Array(3 * text.length);
  const found = scratch;
  const endsAt = found.length / 3;
  const typesAt = 2 * endsAt;
  const sentenceStarts: number[] = [];
  let count = 0;
  let broken = true;
  let afterMark = false;
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at);
    if (code === SPACE || code === BREAK) {
      broken ||= code === BREAK;
      at++;
      continue;
    }
    const start = at++;
    let hash = extendHash(HASH_SEED, code);
    const isWord = WORD_CHARS[code] === 1;
    if (isWord) {
      const limit = Math.min(text.length, start + MAX_TOKEN_LENGTH);
      for (; at < limit && WORD_CHARS[text.charCodeAt(at)] === 1; at++) hash = extendHash(hash, text.charCodeAt(at));
    }
    if (!broken && afterMark && count > 1 && found[count - 1] + 1 < start) {
      broken = endsSentence(text, found[count - 1], vocabulary.words[found[typesAt + count - 2]], start, at);
    }
    if (broken || count - sentenceStarts[sentenceStarts.length - 1] >= MAX_SENTENCE_TOKENS) sentenceStarts.push(count);
    broken = false;
    afterMark = !isWord;
    found[count] = start;
    found[endsAt + count] = at;
    found[typesAt + count] = vocabulary.intern(text, start, at, hash);
    count++;
  }
  sentenceStarts.push(count);
  return {
    text,
    count,
    starts: found.slice(0, count),
    ends: found.slice(endsAt, endsAt + count),
    types: found.slice(typesAt, typesAt + count),
    sentenceStarts,
    vocabulary,
  };
}

/** The tokens that a span touches. `last` is less than `first` when there are none. */
export function tokensOfSpan({ starts, ends }: Tokens, { start, end }: Span): { first: number; last: number } {
  return { first: countUpTo(ends, start), last: countUpTo(starts, end - 1) - 1 };
}

/** Remembers a function of each word, by type. */
export class TypeCache<Value> {
  private values: Value[] = [];
  private vocabulary?: Vocabulary;
  private generation = 0;

  constructor(private readonly compute: (word: string) => Value) {}

  /** The values of all the vocabulary's words, to be indexed by type. */
  of(vocabulary: Vocabulary): readonly Value[] {
    if (vocabulary !== this.vocabulary || vocabulary.generation !== this.generation) {
      this.values = [];
      this.vocabulary = vocabulary;
      this.generation = vocabulary.generation;
    }
    const { words } = vocabulary;
    for (let type = this.values.length; type < words.length; type++) this.values.push(this.compute(words[type]));
    return this.values;
  }
}
