/** The two kinds of tagger, with the training settings that did best on held-out training data. */
import { CONTEXT_FEATURES, type ContextFeatureName } from '../tag/context-features.js';
import type { TaggerDesign } from '../tag/tagger-model.js';
import { WORD_FEATURES, type WordFeatureName } from '../tag/word-features.js';
import type { TaggerTraining } from './tagger.js';

const wordFeatures = Object.keys(WORD_FEATURES) as WordFeatureName[];
const contextFeatures = Object.keys(CONTEXT_FEATURES) as ContextFeatureName[];

export const PAPER_TAGGER: TaggerDesign = {
  wordFeatures: wordFeatures.filter((name) => name !== 'listing' && name !== 'usage'),
  contextFeatures: contextFeatures.filter((name) => !name.startsWith('listed')),
  encoding: 'directed',
  families: false,
  directions: ['forward', 'backward'],
  decoding: 'best-path',
};

export const DEFAULT_TAGGER: TaggerDesign = {
  // More features tag no better, and cost time.
  wordFeatures: [
    'word',
    'lower',
    'shape',
    'brief-shape',
    'length',
    'ending',
    'prefixes',
    'suffixes',
    'listing',
    'usage',
  ],
  contextFeatures: contextFeatures.filter((name) => !name.includes('-and-')),
  encoding: 'symmetric',
  families: true,
  directions: ['forward'],
  decoding: 'likely-spans',
  leastScores: { words: -2, all: -3.5 },
};

export const PAPER_TRAINING: TaggerTraining = { epochs: 24, learningRate: 0.1, dropout: 0.45, seed: 1 };
export const PRETRAINING: TaggerTraining = { epochs: 8, learningRate: 0.08, dropout: 0.3, leastUses: 3, seed: 1 };
export const DEFAULT_TRAINING: TaggerTraining = { epochs: 4, learningRate: 0.05, dropout: 0.3, leastUses: 2, seed: 1 };
