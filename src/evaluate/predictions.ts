import type { Prediction } from '../formats/gold.js';
import { expectedCalibrationError, type JudgedConfidence } from './calibration.js';
import { averagePrecision, breakEvenPoint, type RankedItem } from './ranking.js';
import {
  bootstrapIntervals,
  type GeneError,
  type GeneSets,
  type Intervals,
  listErrors,
  scoreGenes,
  type Scores,
} from './scores.js';

/** By document. Genes that were not accepted count only towards the measures of the confidences. */
export type Predictions = ReadonlyMap<string, readonly Prediction[]>;

/** An error, with what the predictions say of that gene. A missed gene has this only if it was rejected. */
export type DescribedError = GeneError & Pick<Prediction, 'symbol' | 'confidence' | 'excerpt'>;

export interface Evaluation extends Scores {
  intervals: Intervals;
  documents: { gold: number; predicted: number; shared: number };
  /** `null` unless every prediction has a confidence. */
  confidences: { averagePrecision: number; breakEven: number; calibrationError: number } | null;
  errors: DescribedError[];
}

/** Every prediction, rejected ones included, for curves and calibration. Empty unless all have a confidence. */
export function judgePredictions(gold: GeneSets, predictions: Predictions): (RankedItem & JudgedConfidence)[] {
  const judged: (RankedItem & JudgedConfidence)[] = [];
  for (const [documentId, genes] of predictions) {
    for (const { geneId, confidence } of genes) {
      if (confidence === undefined) return [];
      judged.push({ score: confidence, confidence, positive: gold.get(documentId)?.has(geneId) ?? false });
    }
  }
  return judged;
}

export function scorePredictions(
  gold: GeneSets,
  predictions: Predictions,
  options: { seed?: number } = {},
): Evaluation {
  const accepted = new Map(
    [...predictions].map(([id, genes]) => [
      id,
      new Set(genes.filter((gene) => gene.accepted).map((gene) => gene.geneId)),
    ]),
  );
  const scores = scoreGenes(gold, accepted);
  const judged = judgePredictions(gold, predictions);
  const goldPairs = scores.tp + scores.fn;
  return {
    ...scores,
    intervals: bootstrapIntervals(gold, accepted, options),
    documents: {
      gold: gold.size,
      predicted: predictions.size,
      shared: [...gold.keys()].filter((id) => predictions.has(id)).length,
    },
    confidences:
      judged.length === 0
        ? null
        : {
            averagePrecision: averagePrecision(judged, goldPairs),
            breakEven: breakEvenPoint(judged, goldPairs),
            calibrationError: expectedCalibrationError(judged),
          },
    errors: listErrors(gold, accepted).map((error) => {
      const predicted = predictions.get(error.documentId)?.find(({ geneId }) => geneId === error.geneId);
      return { ...error, symbol: predicted?.symbol, confidence: predicted?.confidence, excerpt: predicted?.excerpt };
    }),
  };
}

/** The same documents, with only the genes that `keep` allows. */
export function keepGenes(sets: GeneSets, keep: (geneId: string) => boolean): GeneSets {
  return new Map([...sets].map(([id, geneIds]) => [id, new Set([...geneIds].filter(keep))]));
}
