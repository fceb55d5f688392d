// BECIP for genes whose errors repeat. docs/aggregate.md explains each term.
import { logit } from '../learn/logistic.js';
import type { BagTally } from './bag-tally.js';
import { type CorpusEvidence, LIKELY } from './corpus-evidence.js';
import { levelOf } from './levels.js';
import { bagLogLikelihoodRatio } from './mixture.js';

/** However many abstracts agree, they count as no more than this many independent ones. */
const MOST_INDEPENDENT = 100;
/** Confidences above this always speak for a gene, even where the model's precision is higher still. */
const HIGHEST_PIVOT = 0.85;
/** Results hold rounded confidences, so 0 and 1 occur. */
const LEAST_DOUBT = 1e-4;

function boundedLogit(confidence: number): number {
  return logit(Math.min(Math.max(confidence, LEAST_DOUBT), 1 - LEAST_DOUBT));
}

/**
 * ln of P(k of n | positive gene) / P(k of n | negative gene) for k ≥ 1, up to a constant. A positive gene's rate of
 * likely abstracts is uniform and a negative gene's is Beta(a, 1), with mean f. The ratio of these beta-binomials is
 * Γ(k + 1) Γ(n + 1 + a) / (a Γ(k + a) Γ(n + 2)), and Γ(x + 1) / Γ(x + a) is (x + a/2)^(1 − a) to within 2%.
 */
export function shareEvidence(n: number, k: number, f: number): number {
  const a = Math.min(f / (1 - f), 1);
  return (1 - a) * Math.log((k + a / 2) / (n + 1 + a / 2));
}

/** Gives a gene's log-odds. They level off as a corpus grows, and a bag of one keeps its abstract's confidence. */
export function varyingScorer({ levels, positiveRate }: CorpusEvidence): (bag: BagTally) => number {
  const firstLikely = levelOf(levels, LIKELY);
  const likelyTotal = (values: number[]): number => values.slice(firstLikely).reduce((sum, value) => sum + value, 0);
  const f = likelyTotal(levels.negative);
  const pivot = Math.min(logit(positiveRate) + Math.log(likelyTotal(levels.positive) / f), logit(HIGHEST_PIVOT));

  return ({ size, expected, levelCounts, levelConfidences }) => {
    // Some abstract mentions the gene at least as surely as one drawn at random does.
    const least = boundedLogit(expected / size);
    const likely = likelyTotal(levelCounts);
    if (likely === 0) return least;
    const weight = 1 / (1 + (likely - 1) / MOST_INDEPENDENT);
    const counts: number[] = [];
    const ratios: number[] = [];
    levelCounts.forEach((count, level) => {
      if (level < firstLikely || count === 0) return;
      counts.push(count * weight);
      ratios.push(Math.exp(boundedLogit(levelConfidences[level] / count) - pivot));
    });
    const share = shareEvidence(size, likely, f) - shareEvidence(1, 1, f);
    return Math.max(least, pivot + share + bagLogLikelihoodRatio(counts, ratios, 'uniform'));
  };
}
