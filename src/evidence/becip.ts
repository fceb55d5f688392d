// Bayesian Evidence Combination of Instance Predictions (Skounakis and Craven 2003), in its yes/no form.
import { UsageError } from '../errors.js';
import { logit } from '../learn/logistic.js';
import { bagLogLikelihoodRatio, type PositivesPrior } from './mixture.js';

/** The chances that a positive instance (`t`) and a negative one (`f`) are predicted positive. */
export interface Rates {
  t: number;
  f: number;
}

export interface BecipOptions {
  /** The chance that a bag of this size is positive. */
  bagPrior?: number;
  positives?: PositivesPrior;
}

/** The log-odds that a bag of `n` instances, `k` of them predicted positive, holds a positive instance. */
export function becipLogOdds(
  { n, k }: { n: number; k: number },
  { t, f }: Rates,
  { bagPrior = 0.5, positives = 'uniform' }: BecipOptions = {},
): number {
  if (!(k >= 0 && k <= n && Number.isFinite(n))) throw new UsageError(`k must be from 0 to n, but k = ${k}, n = ${n}`);
  requireUncertain('t', t);
  requireUncertain('f', f);
  requireUncertain('bagPrior', bagPrior);
  const yes = t / f;
  const no = (1 - t) / (1 - f);
  const evidence =
    k === 0 || k === n
      ? bagLogLikelihoodRatio([n], [k === 0 ? no : yes], positives)
      : bagLogLikelihoodRatio([k, n - k], [yes, no], positives);
  return logit(bagPrior) + evidence;
}

function requireUncertain(name: string, chance: number): void {
  if (!(chance > 0 && chance < 1)) throw new UsageError(`${name} must be above 0 and below 1, but is ${chance}`);
}

/** A share with half a count added to each side, so that it is never 0 or 1. */
export function smoothedShare(part: number, whole: number): number {
  return (part + 0.5) / (whole + 1);
}

export function estimateRates(instances: readonly { positive: boolean; predicted: boolean }[]): Rates {
  const rateAmong = (positive: boolean): number => {
    const members = instances.filter((instance) => instance.positive === positive);
    return smoothedShare(members.filter(({ predicted }) => predicted).length, members.length);
  };
  return { t: rateAmong(true), f: rateAmong(false) };
}
