import { HARD_BREAK } from './fold.js';
import { extendHash, HASH_SEED, scramble } from './hash.js';
import { pooled } from './pool.js';
import { countUpTo, type Span } from './span.js';

/** Models record this, because their features mean nothing under another way of folding and splitting text. */
export const TOKENIZER_VERSION = 1;

/** Longer runs are cut, so that no per-word work can grow with an endless word. */
const MAX_TOKEN_LENGTH = 48;
export const MAX_SENTENCE_TOKENS = 400;
export const DEFAULT_MAX_TYPES = 65_000;
const SLOT_SIZE = 4;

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
  /** Each slot has a word's two hashes and its type plus one. 64 bits tell words apart without a look at the text. */
  private slots = new Int32Array(SLOT_SIZE << 12);

  constructor(private readonly maxTypes: number = DEFAULT_MAX_TYPES) {}

  /** Called between batches only, so that a document's types stay valid while it is in use. */
  emptyIfFull(): void {
    if (this.words.length < this.maxTypes) return;
    this.words = [];
    this.slots.fill(0);
    this.generation++;
  }

  intern(text: string, start: number, end: number, hash: number, check: number): number {
    const at = this.slotOf(hash, check);
    if (this.slots[at + 2] !== 0) return this.slots[at + 2] - 1;
    this.slots[at] = hash;
    this.slots[at + 1] = check;
    this.slots[at + 2] = this.words.push(detach(text.slice(start, end)));
    if (2 * SLOT_SIZE * this.words.length > this.slots.length) this.grow();
    return this.words.length - 1;
  }

  private slotOf(hash: number, check: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT_SIZE;
    let at = scramble(hash) & mask;
    while (slots[at + 2] !== 0 && (slots[at] !== hash || slots[at + 1] !== check)) at = (at + SLOT_SIZE) & mask;
    return at;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT_SIZE) {
      if (old[from + 2] === 0) continue;
      const at = this.slotOf(old[from], old[from + 1]);
      for (let i = 0; i < SLOT_SIZE; i++) this.slots[at + i] = old[from + i];
    }
  }
}

/** A slice of 13 characters or more points into its parent. Caches copy it, or they would keep whole documents alive. */
export function detach(ascii: string): string {
  return ascii.length < 13 ? ascii : Buffer.from(ascii, 'latin1').toString('latin1');
}

function charTable(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const WORD_CHARS = charTable(/[A-Za-z0-9]/);
const STOPS = charTable(/[.?!]/);
const BREAK = HARD_BREAK.charCodeAt(0);
const SPACE = 32;

export function isWordChar(code: number): boolean {
  return code < 128 && WORD_CHARS[code] === 1;
}

const ABBREVIATED = new Set(['al', 'vs', 'Fig', 'Figs', 'approx', 'ca', 'cf', 'no', 'No', 'St', 'Dr', 'sp', 'spp']);

/** Whether a sentence ends at the mark at `mark`, given that a space and the word from `start` to `end` follow it. */
function endsSentence(text: string, mark: number, before: string, start: number, end: number): boolean {
  if (text[mark] !== '.') return true;
  if (ABBREVIATED.has(before) || (before.length === 1 && text[mark - 2] === '.')) return false;
  // Gene names such as p53 and mTOR start sentences in lower case, but the second word of "E. coli" does not.
  return /[^a-z]/.test(text.slice(start, end));
}

let room = 0;
let bytes = Buffer.alloc(0);
let [starts, ends, types] = [0, 0, 0].map(() => new Int32Array(0));

function copyOf(numbers: Int32Array, count: number): Int32Array {
  const copy = pooled(Int32Array, count);
  copy.set(numbers.subarray(0, count));
  return copy;
}

/** Splits folded text into tokens and sentences. */
export function tokenize(text: string, vocabulary: Vocabulary): Tokens {
  if (room <= text.length) {
    room = Math.max(text.length + 1, 1 << 14);
    bytes = Buffer.alloc(room);
    [starts, ends, types] = [0, 0, 0].map(() => new Int32Array(room));
  }
  bytes[bytes.write(text, 'latin1')] = SPACE;
  const sentenceStarts: number[] = [];
  const count = findTokens(text, bytes, vocabulary, sentenceStarts);
  sentenceStarts.push(count);
  return {
    text,
    count,
    starts: copyOf(starts, count),
    ends: copyOf(ends, count),
    types: copyOf(types, count),
    sentenceStarts,
    vocabulary,
  };
}

/** Fills the shared arrays, and returns the number of tokens. */
function findTokens(text: string, codes: Uint8Array, vocabulary: Vocabulary, sentenceStarts: number[]): number {
  let count = 0;
  let sentenceStart = 0;
  let broken = true;
  let afterStop = false;
  for (let at = 0; at < text.length;) {
    const code = codes[at++];
    if (code === SPACE) continue;
    if (code === BREAK) {
      broken = true;
      continue;
    }
    const start = at - 1;
    let hash = extendHash(HASH_SEED, code);
    let check = code;
    if (WORD_CHARS[code] === 1) {
      for (let next = codes[at]; WORD_CHARS[next] === 1 && at - start < MAX_TOKEN_LENGTH; next = codes[++at]) {
        hash = extendHash(hash, next);
        check = (Math.imul(check, 0x2f0b4c47) + next) | 0;
      }
    }
    if (afterStop && !broken && count > 1 && ends[count - 1] < start) {
      broken = endsSentence(text, starts[count - 1], vocabulary.words[types[count - 2]], start, at);
    }
    if (broken || count - sentenceStart >= MAX_SENTENCE_TOKENS) sentenceStarts.push((sentenceStart = count));
    broken = false;
    afterStop = STOPS[code] === 1;
    starts[count] = start;
    ends[count] = at;
    types[count++] = vocabulary.intern(text, start, at, hash, check);
  }
  return count;
}

/** The tokens that a span touches. `last` is less than `first` when there are none. */
export function tokensOfSpan({ starts, ends }: Tokens, { start, end }: Span): { first: number; last: number } {
  return { first: countUpTo(ends, start), last: countUpTo(starts, end - 1) - 1 };
}
