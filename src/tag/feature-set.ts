import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { hashText } from '../text/hash.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import type { Word } from '../text/word.js';
import {
  CONTEXT_FEATURES,
  type ContextFeature,
  type ContextFeatureName,
  MARGIN,
  markListedNames,
  type Sentence,
} from './context-features.js';
import { WORD_FEATURES, type WordFeature, type WordFeatureName, WordHashes } from './word-features.js';

const SENTENCE_ROOM = MAX_SENTENCE_TOKENS + 2 * MARGIN;
const OPEN = 40;
const CLOSE = 41;

export interface FeatureNames {
  wordFeatures: WordFeatureName[];
  contextFeatures: ContextFeatureName[];
}

/** Turns named features into hashes, in one way for training and for tagging. */
export class FeatureSet {
  readonly contextCount: number;
  private readonly wordFeatures: { feature: WordFeature; salt: number }[];
  private readonly contextFeatures: { valueAt: ContextFeature; salt: number }[];
  private readonly sentence: Sentence;
  private readonly wordHashes = new WordHashes();
  private readonly contextHashes: Int32Array;
  /** For each word: the hashes of its stem and brief shape, and its first character. */
  private readonly words = new TypeTable(3, ({ text, stem, briefShape }, rows, at) => {
    rows[at] = hashText(stem) >> 2;
    rows[at + 1] = hashText(briefShape) >> 2;
    rows[at + 2] = text.charCodeAt(0);
  });

  constructor(
    names: FeatureNames,
    private readonly dictionary?: Dictionary,
  ) {
    this.wordFeatures = names.wordFeatures.map((name) => ({ feature: WORD_FEATURES[name], salt: hashText(name) }));
    this.contextFeatures = names.contextFeatures.map((name) => ({
      valueAt: CONTEXT_FEATURES[name],
      salt: hashText(name),
    }));
    this.contextCount = names.contextFeatures.length;
    this.contextHashes = new Int32Array(MAX_SENTENCE_TOKENS * this.contextCount);
    const [stems, shapes, firstChars, glued, bracketed, listed] = Array.from(
      { length: 6 },
      () => new Int32Array(SENTENCE_ROOM),
    );
    this.sentence = { stems, shapes, firstChars, glued, bracketed, listed };
  }

  /** The result is reused. */
  describeWord(word: Word): WordHashes {
    const hashes = this.wordHashes;
    hashes.counts.fill(0);
    for (const { feature, salt } of this.wordFeatures) {
      hashes.reach = feature.reach;
      hashes.salt = salt;
      feature.emit(word, hashes, this.dictionary);
    }
    return hashes;
  }

  listedNames({ count }: Tokens, hits: readonly NameHit[]): Int32Array {
    return markListedNames(count, hits, this.dictionary);
  }

  /** Makes this the sentence that `describeTokens` speaks of. */
  describeSentence(
    { types, starts, ends, vocabulary }: Tokens,
    listedNames: Int32Array,
    first: number,
    length: number,
  ): void {
    const { stems, shapes, firstChars, glued, bracketed, listed } = this.sentence;
    const words = this.words.of(vocabulary);
    const end = MARGIN + length;
    for (let t = MARGIN, token = first, depth = 0, endBefore = -1; t < end; t++, token++) {
      const row = 3 * types[token];
      const firstChar = words[row + 2];
      stems[t] = words[row];
      shapes[t] = words[row + 1];
      firstChars[t] = firstChar;
      glued[t] = +(endBefore === starts[token]);
      endBefore = ends[token];
      listed[t] = listedNames[token];
      depth += +(firstChar === OPEN);
      bracketed[t] = +(depth > 0);
      depth -= +(firstChar === CLOSE) & +(depth > 0);
    }
    for (let t = end; t < end + MARGIN; t++) stems[t] = shapes[t] = firstChars[t] = glued[t] = listed[t] = 0;
  }

  /** For each of the sentence's tokens at the first `count` positions, `contextCount` hashes, with 0 for none. Reused. */
  describeTokens(positions: Int32Array, count: number): Int32Array {
    const { sentence, contextHashes, contextCount } = this;
    for (let f = 0; f < contextCount; f++) {
      const { valueAt, salt } = this.contextFeatures[f];
      for (let i = 0, at = f; i < count; i++, at += contextCount) {
        const value = valueAt(sentence, MARGIN + positions[i]) | 0;
        contextHashes[at] = (value ^ salt) & -(+(value !== 0) | 0);
      }
    }
    return contextHashes;
  }
}
