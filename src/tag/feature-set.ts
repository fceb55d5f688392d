import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { extendHash, hashText, scramble } from '../text/hash.js';
import { stemOfWord } from '../text/keys.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import {
  CONTEXT_FEATURES,
  type ContextFeature,
  type ContextFeatureName,
  MARGIN,
  markListedNames,
  type Sentence,
} from './context-features.js';
import { REACH, shapesOf, Word, WORD_FEATURES, type WordFeature, type WordFeatureName } from './word-features.js';

/** The number of tokens whose words have a say in one token's label. */
export const WINDOW = 2 * REACH + 1;
const SENTENCE_ROOM = MAX_SENTENCE_TOKENS + 2 * MARGIN;

export interface FeatureNames {
  wordFeatures: WordFeatureName[];
  contextFeatures: ContextFeatureName[];
}

/** Turns named features into hashes, in one way for training and for tagging. */
export class FeatureSet {
  readonly contextCount: number;
  private readonly wordFeatures: { feature: WordFeature; salt: number }[];
  private readonly contextFeatures: { fill: ContextFeature; salt: number; values: Int32Array }[];
  private readonly sentence: Sentence;
  /** For each word: the hashes of its stem and brief shape, and its first character. */
  private readonly words = new TypeTable(3, (word, rows, at) => {
    rows[at] = hashText(stemOfWord(word.toLowerCase())) >> 2;
    rows[at + 1] = hashText(shapesOf(word).briefShape) >> 2;
    rows[at + 2] = word.charCodeAt(0);
  });

  constructor(
    names: FeatureNames,
    private readonly dictionary?: Dictionary,
  ) {
    const room = (): Int32Array => new Int32Array(SENTENCE_ROOM);
    this.wordFeatures = names.wordFeatures.map((name) => ({ feature: WORD_FEATURES[name], salt: hashText(name) }));
    this.contextFeatures = names.contextFeatures.map((name) => ({
      fill: CONTEXT_FEATURES[name],
      salt: hashText(name),
      values: room(),
    }));
    this.contextCount = names.contextFeatures.length;
    this.sentence = { end: 0, stems: room(), shapes: room(), firstChars: room(), glued: room(), listed: room() };
  }

  /** `slot` is where the word stands in the window of the token that it speaks of: `REACH` for the token itself. */
  describeWord(text: string, emit: (hash: number, slot: number) => void): void {
    const word = new Word(text);
    let reach = 0;
    let salt = 0;
    const emitInWindow = (value: number): void => {
      const hash = scramble(value ^ salt);
      for (let slot = REACH - reach; slot <= REACH + reach; slot++) emit(extendHash(hash, slot), slot);
    };
    for (const named of this.wordFeatures) {
      reach = named.feature.reach;
      salt = named.salt;
      named.feature.emit(word, emitInWindow, this.dictionary);
    }
  }

  listedNames({ count }: Tokens, hits: readonly NameHit[]): Int32Array {
    return markListedNames(count, hits, this.dictionary);
  }

  /** Makes this the sentence that `contextHash` speaks of. */
  describeSentence(
    { types, starts, ends, vocabulary }: Tokens,
    listedNames: Int32Array,
    first: number,
    length: number,
  ): void {
    const { sentence } = this;
    const { stems, shapes, firstChars, glued, listed } = sentence;
    const words = this.words.of(vocabulary);
    const end = (sentence.end = MARGIN + length);
    for (let t = MARGIN, token = first; t < end; t++, token++) {
      stems[t] = words[3 * types[token]];
      shapes[t] = words[3 * types[token] + 1];
      firstChars[t] = words[3 * types[token] + 2];
      glued[t] = t > MARGIN && ends[token - 1] === starts[token] ? 1 : 0;
      listed[t] = listedNames[token];
    }
    for (let t = end; t < end + MARGIN; t++) stems[t] = shapes[t] = firstChars[t] = glued[t] = listed[t] = 0;
    for (const { fill, values } of this.contextFeatures) fill(sentence, values);
  }

  /** The hash of a context feature at the sentence's token `t`, or 0 where it has no value. */
  contextHash(feature: number, t: number): number {
    const { values, salt } = this.contextFeatures[feature];
    return values[MARGIN + t] === 0 ? 0 : values[MARGIN + t] ^ salt;
  }
}
