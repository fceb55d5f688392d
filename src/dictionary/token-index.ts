import { type Arrays, arraysUnder, nestArrays } from '../formats/container.js';
import { hashText } from '../text/hash.js';
import { nameTerms, plainTokens } from '../text/keys.js';
import { preprocessedTokens } from '../text/preprocess.js';
import { HashIndex } from './hash-index.js';
import { runningTotals, StringTable } from './string-table.js';

/** The ways of splitting a name for TFIDF. */
export const TOKENIZATIONS = {
  plain: plainTokens,
  preprocessed: preprocessedTokens,
  terms: nameTerms,
};
export type Tokenization = keyof typeof TOKENIZATIONS;

export const COUNT_BITS = 6;
export const MAX_COUNT = (1 << COUNT_BITS) - 1;
/** ln(tf + 1) by tf. */
export const COUNT_WEIGHTS = Float64Array.from({ length: MAX_COUNT + 1 }, (_, count) => Math.log(count + 1));
export const BOUND_BITS = 8;
export const BOUND_STEPS = (1 << BOUND_BITS) - 1;

/** The bit of a signature that says that some token is repeated. */
export const REPEATS = 1 << 31;

export function signatureBit(token: number): number {
  return 1 << (token % 31);
}

/** A mention as a TFIDF vector. Each array has an entry for each distinct term, in order of first use. */
export interface TermVector {
  terms: readonly string[];
  /** Numbers in the index, or -1. */
  tokens: number[];
  counts: number[];
  /** Of length 1, unseen terms included. */
  weights: number[];
  signature: number;
}

function hasRepeats(terms: readonly string[]): boolean {
  for (let i = 1; i < terms.length; i++) if (terms.indexOf(terms[i]) < i) return true;
  return false;
}

/** The distinct tokens in order of first use, with how often each occurs. */
function countTokens<Token>(tokens: readonly Token[]): Map<Token, number> {
  const counts = new Map<Token, number>();
  for (const token of tokens) counts.set(token, Math.min(MAX_COUNT, (counts.get(token) ?? 0) + 1));
  return counts;
}

/** The dictionary's names as TFIDF vectors, and for each token the names that have it. */
export class TokenIndex {
  readonly tokens: StringTable;
  /** ln(N / df) by token. */
  readonly rarities: Float64Array;
  readonly postingStarts: Int32Array;
  /** A name and, in the low bits, the token's weight in it, rounded up. Heaviest first within a token. */
  readonly postings: Uint32Array;
  readonly vectorStarts: Int32Array;
  /** A token and, in the low bits, its count in the name. */
  readonly vectors: Uint32Array;
  readonly inverseNorms: Float32Array;
  /** Beside each posting: the `signatureBit` of each of its name's tokens, which shows quickly that it lacks one. */
  private readonly signatures: Int32Array;
  private readonly byHash: HashIndex;

  constructor(arrays: Arrays) {
    this.tokens = new StringTable(arraysUnder('tokens', arrays));
    this.byHash = new HashIndex(arraysUnder('byHash', arrays));
    this.rarities = arrays.rarities as Float64Array;
    this.postingStarts = arrays.postingStarts as Int32Array;
    this.postings = arrays.postings as Uint32Array;
    this.vectorStarts = arrays.vectorStarts as Int32Array;
    this.vectors = arrays.vectors as Uint32Array;
    this.inverseNorms = arrays.inverseNorms as Float32Array;
    this.signatures = new Int32Array(this.postings.length);
  }

  static pack(names: readonly string[], tokenization: Tokenization): Arrays {
    const ids = new Map<string, number>();
    const frequencies: number[] = [];
    const vectors: number[] = [];
    const vectorStarts = runningTotals(
      names.map((name) => {
        const counts = countTokens(TOKENIZATIONS[tokenization](name));
        for (const [token, count] of counts) {
          if (!ids.has(token)) ids.set(token, frequencies.push(0) - 1);
          const id = ids.get(token) as number;
          frequencies[id]++;
          vectors.push((id << COUNT_BITS) | count);
        }
        return counts.size;
      }),
    );
    const rarities = Float64Array.from(frequencies, (frequency) => Math.log(names.length / frequency));
    const weightOf = (entry: number): number => COUNT_WEIGHTS[entry & MAX_COUNT] * rarities[entry >>> COUNT_BITS];
    const postingStarts = runningTotals(frequencies);
    const free = postingStarts.slice();
    const postings = new Uint32Array(vectors.length);
    const inverseNorms = Float32Array.from(names, (_, name) => {
      const vector = vectors.slice(vectorStarts[name], vectorStarts[name + 1]);
      const norm = Math.sqrt(vector.reduce((sum, entry) => sum + weightOf(entry) ** 2, 0)) || 1;
      for (const entry of vector) {
        const bound = Math.min(BOUND_STEPS, Math.ceil((weightOf(entry) / norm) * BOUND_STEPS));
        postings[free[entry >>> COUNT_BITS]++] = (name << BOUND_BITS) | bound;
      }
      return 1 / norm;
    });
    frequencies.forEach((frequency, token) => {
      if (frequency === 1) return;
      const list = postings.subarray(postingStarts[token], postingStarts[token + 1]);
      list.sort((a, b) => (b & BOUND_STEPS) - (a & BOUND_STEPS) || a - b);
    });
    const tokens = [...ids.keys()];
    return {
      ...nestArrays('tokens', StringTable.pack(tokens)),
      ...nestArrays('byHash', HashIndex.pack(tokens.map((token) => hashText(token)))),
      ...{ rarities, postingStarts, postings, vectorStarts, vectors: Uint32Array.from(vectors), inverseNorms },
    };
  }

  /** The token's number, or -1 when no name has it. */
  find(token: string): number {
    const hash = hashText(token);
    const first = this.byHash.first(hash);
    if (first < 0 || this.tokens.isAscii(first, token)) return first;
    return this.byHash.all(hash).find((id) => this.tokens.isAscii(id, token)) ?? -1;
  }

  /** Of a posting's name. It is worked out when first wanted, and kept beside the posting, where a search reads on. */
  signatureAt(posting: number): number {
    return (this.signatures[posting] ||= this.signatureOf(this.postings[posting] >>> BOUND_BITS));
  }

  private signatureOf(name: number): number {
    const { vectors, vectorStarts } = this;
    let signature = 0;
    for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++)
      signature |= signatureBit(vectors[at] >>> COUNT_BITS) | ((vectors[at] & MAX_COUNT) > 1 ? REPEATS : 0);
    return signature;
  }

  vectorOf(tokenized: readonly string[]): TermVector {
    const terms = hasRepeats(tokenized) ? [...new Set(tokenized)] : tokenized;
    // Arrays that grow by pushing keep room to spare, and thousands of vectors are cached.
    const tokens = new Array<number>(terms.length);
    const counts = new Array<number>(terms.length);
    const weights = new Array<number>(terms.length);
    let squares = 0;
    let signature = 0;
    for (let i = 0; i < terms.length; i++) {
      counts[i] =
        terms.length === tokenized.length
          ? 1
          : Math.min(MAX_COUNT, tokenized.filter((term) => term === terms[i]).length);
      tokens[i] = this.find(terms[i]);
      weights[i] = COUNT_WEIGHTS[counts[i]] * this.rarity(tokens[i]);
      squares += weights[i] * weights[i];
      if (tokens[i] >= 0) signature |= signatureBit(tokens[i]);
    }
    for (let i = 0; i < terms.length; i++) weights[i] /= Math.sqrt(squares) || 1;
    return { terms, tokens, counts, weights, signature };
  }

  /** An unseen token counts as if one name had it. */
  rarity(id: number): number {
    return id < 0 ? Math.log(this.inverseNorms.length || 1) : this.rarities[id];
  }
}
