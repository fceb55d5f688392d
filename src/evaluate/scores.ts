// Scoring as in BioCreative II gene normalization: exact (document, gene) pairs, pooled over all documents.
import { seededRandom } from '../learn/random.js';

/** The gene IDs of each document. */
export type GeneSets = ReadonlyMap<string, ReadonlySet<string>>;

export interface Counts {
  tp: number;
  fp: number;
  fn: number;
}

export interface Scores extends Counts {
  precision: number;
  recall: number;
  f1: number;
}

export type Intervals = Record<'precision' | 'recall' | 'f1', [low: number, high: number]>;

export interface GeneError {
  documentId: string;
  geneId: string;
  kind: 'fp' | 'fn';
}

/** A measure with nothing to divide by is 0. */
export function scoresOf({ tp, fp, fn }: Counts): Scores {
  return {
    tp,
    fp,
    fn,
    precision: tp && tp / (tp + fp),
    recall: tp && tp / (tp + fn),
    f1: tp && (2 * tp) / (2 * tp + fp + fn),
  };
}

export function pooledScores(parts: readonly Counts[]): Scores {
  const total = { tp: 0, fp: 0, fn: 0 };
  for (const { tp, fp, fn } of parts) {
    total.tp += tp;
    total.fp += fp;
    total.fn += fn;
  }
  return scoresOf(total);
}

interface Comparison {
  documentId: string;
  right: number;
  wrong: string[];
  missed: string[];
}

/** In order of ID, so that no figure depends on the order of a file's lines. */
function compare(gold: GeneSets, predictions: GeneSets): Comparison[] {
  return [...new Set([...gold.keys(), ...predictions.keys()])].sort().map((documentId) => {
    const expected = gold.get(documentId) ?? new Set<string>();
    const found = predictions.get(documentId) ?? new Set<string>();
    const wrong = [...found].filter((geneId) => !expected.has(geneId));
    const missed = [...expected].filter((geneId) => !found.has(geneId));
    return { documentId, right: found.size - wrong.length, wrong, missed };
  });
}

function documentCounts(gold: GeneSets, predictions: GeneSets): Counts[] {
  return compare(gold, predictions).map(({ right, wrong, missed }) => ({
    tp: right,
    fp: wrong.length,
    fn: missed.length,
  }));
}

/** Micro precision, recall and F. A prediction for a document that the gold lacks is a false positive. */
export function scoreGenes(gold: GeneSets, predictions: GeneSets): Scores {
  return pooledScores(documentCounts(gold, predictions));
}

/** 95% percentile intervals, from resampling the documents that have a gold or a predicted gene. */
export function bootstrapIntervals(
  gold: GeneSets,
  predictions: GeneSets,
  { samples = 2000, seed = 1 }: { samples?: number; seed?: number } = {},
): Intervals {
  const documents = documentCounts(gold, predictions).filter(({ tp, fp, fn }) => tp + fp + fn > 0);
  const random = seededRandom(seed);
  const resampled = Array.from({ length: samples }, () =>
    pooledScores(documents.map(() => documents[Math.floor(random() * documents.length)])),
  );
  const tail = Math.floor(0.025 * samples);
  const interval = (measure: keyof Intervals): [number, number] => {
    const values = Float64Array.from(resampled, (scores) => scores[measure]).sort();
    return [values[tail], values[samples - 1 - tail]];
  };
  return { precision: interval('precision'), recall: interval('recall'), f1: interval('f1') };
}

export function listErrors(gold: GeneSets, predictions: GeneSets): GeneError[] {
  return compare(gold, predictions).flatMap(({ documentId, wrong, missed }) => [
    ...wrong.sort().map((geneId): GeneError => ({ documentId, geneId, kind: 'fp' })),
    ...missed.sort().map((geneId): GeneError => ({ documentId, geneId, kind: 'fn' })),
  ]);
}
