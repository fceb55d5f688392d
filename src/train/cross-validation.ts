import { Ensemble, type EnsembleData, type Examples } from '../learn/ensemble.js';
import { foldsOf } from './labels.js';

export interface Row {
  features: Float32Array;
  /** Absent where the labels cannot say. Such a row is scored, but not learned from. */
  label?: boolean;
  weight: number;
  fold: number;
}

export type Learner = (examples: Examples) => EnsembleData;

export function learnFrom(rows: readonly Row[], learn: Learner): EnsembleData {
  const known = rows.filter(({ label }) => label !== undefined);
  return learn({
    rows: known.map(({ features }) => features),
    labels: known.map(({ label }) => label === true),
    weights: known.map(({ weight }) => weight),
  });
}

/** Each row's margin from an ensemble that was trained on the other folds. */
export function heldOutMargins(rows: readonly Row[], learn: Learner): number[] {
  const ensembles = new Map(
    foldsOf(rows).map((fold) => [
      fold,
      new Ensemble(
        learnFrom(
          rows.filter((row) => row.fold !== fold),
          learn,
        ),
      ),
    ]),
  );
  return rows.map(({ features, fold }) => (ensembles.get(fold) as Ensemble).margin(features));
}
