/** The two kinds of tagger, with the training settings that did best on held-out training data. */
import type { CrfTraining } from '../learn/crf/trainer.js';
import { CONTEXT_FEATURES, type ContextFeatureName } from '../tag/context-features.js';
import type { TaggerDesign } from '../tag/tagger-model.js';
import { WORD_FEATURES, type WordFeatureName } from '../tag/word-features.js';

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
  wordFeatures: [
    ...(['lower', 'shape', 'brief-shape', 'length', 'ending', 'prefixes', 'suffixes'] as const),
    ...(['word', 'listing', 'usage'] as const),
  ],
  contextFeatures: contextFeatures.filter((name) => !name.includes('-and-')),
  encoding: 'symmetric',
  families: true,
  directions: ['forward'],
  decoding: 'likely-spans',
  leastScores: { words: -2, all: -4.5 },
};

export const PAPER_TRAINING: CrfTraining = { epochs: 24, learningRate: 0.1, dropout: 0.45, seed: 1 };
export const PRETRAINING: CrfTraining = { epochs: 8, learningRate: 0.08, dropout: 0.3, seed: 1 };
export const DEFAULT_TRAINING: CrfTraining = { epochs: 4, learningRate: 0.05, dropout: 0.3, seed: 1 };
