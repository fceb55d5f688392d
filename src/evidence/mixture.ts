import { sigmoid } from '../learn/logistic.js';

/** How many of a positive bag's n instances are positive: any number from 1 to n alike, or all of them. */
export const POSITIVES_PRIORS = ['uniform', 'all'] as const;
export type PositivesPrior = (typeof POSITIVES_PRIORS)[number];

/** Sixteen nodes are exact for whole counts that add up to 31 or less. */
const { nodeOdds, nodeLogRests, nodeWeights } = gaussLegendre(16);
const SMALL_BAG = 24;
/** Terms this far below the largest, in logs, no longer change a sum. */
const NEGLIGIBLE = 34;

/**
 * ln of P(bag | positive) / P(bag | negative), for a bag with `counts[i]` instances of an outcome that is `ratios[i]`
 * times as likely for a positive instance as for a negative one. Counts may be fractional.
 *
 * A share q of positive instances drawn uniformly makes m uniform on 0…n, so the mean over m = 1…n is
 *
 *   (n + 1) / n · ∫ (1 − q)^n · (Π (1 + ratio · q / (1 − q))^count − 1) dq
 *
 * where the − 1 takes out m = 0. The integrand is positive throughout, so nothing cancels in the tails.
 */
export function bagLogLikelihoodRatio(counts: number[], ratios: number[], positives: PositivesPrior): number {
  let n = 0;
  for (const count of counts) n += count;
  if (n === 0) return 0;
  if (positives === 'all' || (counts.length === 1 && n === 1)) {
    return counts.reduce((sum, count, i) => sum + count * Math.log(ratios[i]), 0);
  }
  const quick = n >= 1 && n <= SMALL_BAG ? smallBagLogIntegral(counts, ratios, n) : NaN;
  return Math.log1p(1 / n) + (Number.isFinite(quick) ? quick : largeBagLogIntegral(counts, ratios, n));
}

function logProduct(counts: number[], ratios: number[], odds: number): number {
  let sum = 0;
  for (let i = 0; i < counts.length; i++) sum += counts[i] * Math.log1p(ratios[i] * odds);
  return sum;
}

function smallBagLogIntegral(counts: number[], ratios: number[], n: number): number {
  let sum = 0;
  for (let node = 0; node < nodeOdds.length; node++) {
    const product = logProduct(counts, ratios, nodeOdds[node]);
    sum += nodeWeights[node] * Math.exp(n * nodeLogRests[node]) * Math.expm1(product);
  }
  return Math.log(sum);
}

/** In u = logit q the integrand is one smooth hump, on which the trapezoid rule converges exponentially. */
function largeBagLogIntegral(counts: number[], ratios: number[], n: number): number {
  const logIntegrand = (u: number): number => {
    const odds = Math.exp(u);
    const product = logProduct(counts, ratios, odds);
    return u - (n + 2) * Math.log1p(odds) + product + Math.log(-Math.expm1(-product));
  };
  const slope = (u: number): number =>
    counts.reduce((sum, count, i) => sum + count * sigmoid(u + Math.log(ratios[i])), 1 - (n + 2) * sigmoid(u));

  let peak = 0;
  for (let reach = 32; reach > 1e-6; reach /= 2) peak += slope(peak) > 0 ? reach : -reach;
  const curvature = (slope(peak - 0.01) - slope(peak + 0.01)) / 0.02;
  const step = 0.3 / Math.sqrt(Math.max(curvature, 1));

  const height = logIntegrand(peak);
  let sum = 1;
  for (const stride of [-step, step]) {
    for (let u = peak + stride, term = 0; term > -NEGLIGIBLE; u += stride) {
      term = logIntegrand(u) - height;
      sum += Math.exp(term);
    }
  }
  return height + Math.log(sum * step);
}

/** The rule on [0, 1], with each node q given as q / (1 − q) and ln(1 − q). */
function gaussLegendre(order: number): Record<'nodeOdds' | 'nodeLogRests' | 'nodeWeights', Float64Array> {
  const nodes = new Float64Array(order);
  const weights = new Float64Array(order);
  for (let node = 0; node < order; node++) {
    let root = Math.cos((Math.PI * (node + 0.75)) / (order + 0.5));
    let derivative = 0;
    for (let newtonStep = 0; newtonStep < 6; newtonStep++) {
      let [lower, value] = [1, root];
      for (let degree = 2; degree <= order; degree++) {
        [lower, value] = [value, ((2 * degree - 1) * root * value - (degree - 1) * lower) / degree];
      }
      derivative = (order * (root * value - lower)) / (root * root - 1);
      root -= value / derivative;
    }
    nodes[node] = (1 + root) / 2;
    weights[node] = 1 / ((1 - root * root) * derivative * derivative);
  }
  return {
    nodeOdds: nodes.map((q) => q / (1 - q)),
    nodeLogRests: nodes.map((q) => Math.log1p(-q)),
    nodeWeights: weights,
  };
}
