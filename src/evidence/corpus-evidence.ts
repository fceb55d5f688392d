import { estimateRates, type Rates, smoothedShare } from './becip.js';
import { fitLevels, type Levels } from './levels.js';

/** An abstract at this confidence or above is more likely to mention the gene than not. */
export const LIKELY = 0.5;
const EDGES = [0.02, 0.1, 0.25, LIKELY, 0.65, 0.8, 0.9, 0.95, 0.98];

/** What a model knows of its own abstract-level decisions, measured on held-out folds. Plain JSON. */
export interface CorpusEvidence extends Rates {
  levels: Levels;
  /** The genes that the labelled corpus really mentions. */
  positiveGenes: string[];
  /** The share of its (abstract, gene) bags that are positive. */
  positiveRate: number;
}

/** A gene in one labelled abstract, judged by a model that was not trained on that abstract. */
export interface HeldOutBag {
  geneId: string;
  confidence: number;
  accepted: boolean;
  positive: boolean;
}

/** `heldOut` must include the rejected bags. */
export function fitCorpusEvidence<Bag extends HeldOutBag>(heldOut: readonly Bag[]): CorpusEvidence {
  const positives = heldOut.filter(({ positive }) => positive);
  return {
    ...estimateRates(heldOut.map(({ positive, accepted }) => ({ positive, predicted: accepted }))),
    levels: fitLevels(heldOut, EDGES),
    positiveGenes: [...new Set(positives.map(({ geneId }) => geneId))].sort(),
    positiveRate: smoothedShare(positives.length, heldOut.length),
  };
}
