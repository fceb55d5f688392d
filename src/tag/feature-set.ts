import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { extendHash, hashText, scramble } from '../text/hash.js';
import { stemOfWord } from '../text/keys.js';
import { type Tokens, TypeCache } from '../text/tokens.js';
import {
  CONTEXT_FEATURES,
  type ContextFeature,
  type ContextFeatureName,
  MARGIN,
  markListedNames,
  type Sentence,
} from './context-features.js';
import { REACH, Word, WORD_FEATURES, type WordFeature, type WordFeatureName } from './word-features.js';

/** The number of tokens whose words have a say in one token's label. */
export const WINDOW = 2 * REACH + 1;
const SENTENCE_ROOM = 512;

export interface FeatureNames {
  wordFeatures: WordFeatureName[];
  contextFeatures: ContextFeatureName[];
}

/** Turns named features into hashes, in one way for training and for tagging. */
export class FeatureSet {
  /** After `describeSentences` calls back: for each context feature, its hash at each token of the sentence, or 0. */
  readonly contextHashes: Int32Array[];
  private readonly wordFeatures: { feature: WordFeature; salt: number }[];
  private readonly contextFeatures: { fill: ContextFeature; salt: number }[];
  private readonly sentence: Sentence;
  private readonly values = new Int32Array(SENTENCE_ROOM);
  private readonly stems = new TypeCache((word) => hashText(stemOfWord(word.toLowerCase())) >> 2);
  private readonly shapes = new TypeCache((word) => hashText(new Word(word).briefShape) >> 2);

  constructor(
    names: FeatureNames,
    private readonly dictionary?: Dictionary,
  ) {
    const room = (): Int32Array => new Int32Array(SENTENCE_ROOM);
    this.wordFeatures = names.wordFeatures.map((name) => ({ feature: WORD_FEATURES[name], salt: hashText(name) }));
    this.contextFeatures = names.contextFeatures.map((name) => ({
      fill: CONTEXT_FEATURES[name],
      salt: hashText(name),
    }));
    this.contextHashes = names.contextFeatures.map(room);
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

  describeSentences(tokens: Tokens, hits: readonly NameHit[], visit: (first: number, length: number) => void): void {
    const { sentence, values } = this;
    const { text, types, starts, ends, sentenceStarts } = tokens;
    const stems = this.stems.of(tokens.vocabulary);
    const shapes = this.shapes.of(tokens.vocabulary);
    const listed = markListedNames(tokens.count, hits, this.dictionary);
    for (let s = 1; s < sentenceStarts.length; s++) {
      const first = sentenceStarts[s - 1];
      const length = sentenceStarts[s] - first;
      sentence.end = MARGIN + length;
      for (let t = MARGIN, token = first; t < sentence.end + MARGIN; t++, token++) {
        const inside = t < sentence.end;
        sentence.stems[t] = inside ? stems[types[token]] : 0;
        sentence.shapes[t] = inside ? shapes[types[token]] : 0;
        sentence.firstChars[t] = inside ? text.charCodeAt(starts[token]) : 0;
        sentence.glued[t] = inside && t > MARGIN && ends[token - 1] === starts[token] ? 1 : 0;
        sentence.listed[t] = inside ? listed[token] : 0;
      }
      for (let f = 0; f < this.contextFeatures.length; f++) {
        const { fill, salt } = this.contextFeatures[f];
        const hashes = this.contextHashes[f];
        fill(sentence, values);
        for (let t = 0; t < length; t++) hashes[t] = values[MARGIN + t] === 0 ? 0 : values[MARGIN + t] ^ salt;
      }
      visit(first, length);
    }
  }
}
