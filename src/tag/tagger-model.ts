import { InputError } from '../errors.js';
import type { Arrays } from '../formats/container.js';
import type { Encoding } from '../learn/crf/segments.js';
import { TOKENIZER_VERSION } from '../text/tokens.js';
import { CONTEXT_FEATURES } from './context-features.js';
import type { FeatureNames } from './feature-set.js';
import { WORD_FEATURES } from './word-features.js';

export const GENE = 0;
export const FAMILY = 1;

/** What kind of tagger to train. */
export interface TaggerDesign extends FeatureNames {
  encoding: Encoding;
  /** Whether families and domains have labels of their own. */
  families: boolean;
  /** One CRF is trained for each, and their mentions are united. */
  directions: ('forward' | 'backward')[];
  /** Keep each CRF's best path, or every span that is likely enough for the filter to judge. */
  decoding: 'best-path' | 'likely-spans';
  /** A token is outside names unless some name through it has these scores: by the word features, and by all. */
  leastScores?: { words: number; all: number };
}

export interface TaggerHeader extends TaggerDesign {
  tokenizer: number;
}

/** `arrays` has `slots/N` and `edges/N` for the Nth direction. */
export interface TaggerModel {
  header: TaggerHeader;
  arrays: Arrays;
}

export function checkTagger({ tokenizer, wordFeatures, contextFeatures }: TaggerHeader, source: string): void {
  const unknown = [
    ...(tokenizer === TOKENIZER_VERSION ? [] : [`tokenizer ${tokenizer}`]),
    ...wordFeatures.filter((name) => !Object.hasOwn(WORD_FEATURES, name)),
    ...contextFeatures.filter((name) => !Object.hasOwn(CONTEXT_FEATURES, name)),
  ];
  if (unknown.length > 0)
    throw new InputError(`${source}: the tagger needs a newer genepin (for ${unknown.join(', ')})`);
}
