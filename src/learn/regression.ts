/** Logistic regression by Newton's method, for calibration and other small dense problems. */
import { Matrix, solve } from 'ml-matrix';
import { sigmoid } from './logistic.js';

const MAX_STEPS = 50;
const MAX_CHANGE = 2;
const TOLERANCE = 1e-8;
const LEAST_SLOPE = 0.01;

export interface LinearModel {
  intercept: number;
  weights: number[];
}

/** Minimises the negative log-likelihood plus `penalty` / 2 times the squared weights and intercept. */
export function fitLogistic(
  rows: readonly ArrayLike<number>[],
  labels: readonly boolean[],
  width: number,
  penalty: number,
): LinearModel {
  let weights = Matrix.zeros(width + 1, 1);
  if (rows.length > 0) {
    const design = new Matrix(rows.map((row) => [1, ...Array.from(row)]));
    const transposed = design.transpose();
    for (let step = 0; step < MAX_STEPS; step++) {
      const probabilities = design.mmul(weights).to1DArray().map(sigmoid);
      const residuals = Matrix.columnVector(probabilities.map((p, i) => Number(labels[i]) - p));
      const gradient = transposed.mmul(residuals).sub(Matrix.mul(weights, penalty));
      const curved = design.clone().mulColumnVector(probabilities.map((p) => p * (1 - p)));
      const change = solve(transposed.mmul(curved).add(Matrix.eye(width + 1, width + 1, penalty)), gradient);
      const largest = Matrix.abs(change).max();
      weights = weights.add(change.mul(Math.min(1, MAX_CHANGE / largest)));
      if (largest < TOLERANCE) break;
    }
  }
  const [intercept, ...rest] = weights.to1DArray();
  return { intercept, weights: rest };
}

/** Platt's scaling: the line that turns held-out margins into log-odds. */
export function calibrate(
  margins: readonly number[],
  labels: readonly boolean[],
): { slope: number; intercept: number } {
  const { intercept, weights } = fitLogistic(
    margins.map((margin) => [margin]),
    labels,
    1,
    0.1,
  );
  if (weights[0] >= LEAST_SLOPE) return { slope: weights[0], intercept };
  // On few examples the best line may fall, which would turn every decision round.
  return {
    slope: LEAST_SLOPE,
    intercept: fitLogistic(
      margins.map(() => []),
      labels,
      0,
      0.1,
    ).intercept,
  };
}
