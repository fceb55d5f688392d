// BECIP's multinomial refinement: an instance's outcome is the level of its confidence, not a yes or no.
import { countUpTo } from '../text/span.js';
import { bagLogLikelihoodRatio, type PositivesPrior } from './mixture.js';

export interface Levels {
  /** Rising. Level i holds confidences from `edges[i - 1]` up to but not including `edges[i]`. */
  edges: number[];
  /** The chance of each of the `edges.length + 1` levels for a positive instance. */
  positive: number[];
  negative: number[];
}

export function levelOf({ edges }: Pick<Levels, 'edges'>, confidence: number): number {
  return countUpTo(edges, confidence);
}

/** Smoothed, and with a likelihood ratio that never falls as confidence rises. */
export function fitLevels(
  instances: Iterable<{ confidence: number; positive: boolean; weight?: number }>,
  edges: readonly number[],
): Levels {
  const grid = { edges: [...edges] };
  const positives = new Array<number>(edges.length + 1).fill(0.5);
  const totals = new Array<number>(edges.length + 1).fill(1);
  for (const { confidence, positive, weight = 1 } of instances) {
    const level = levelOf(grid, confidence);
    totals[level] += weight;
    if (positive) positives[level] += weight;
  }
  const shares = risingShares(positives, totals);
  return {
    ...grid,
    positive: normalized(totals.map((total, level) => total * shares[level])),
    negative: normalized(totals.map((total, level) => total * (1 - shares[level]))),
  };
}

/** Pools adjacent levels wherever the share of positives would fall. */
function risingShares(positives: number[], totals: number[]): number[] {
  const pools: { positives: number; total: number; levels: number }[] = [];
  totals.forEach((total, level) => {
    const pool = { positives: positives[level], total, levels: 1 };
    for (
      let last = pools.at(-1);
      last && last.positives / last.total > pool.positives / pool.total;
      last = pools.at(-1)
    ) {
      pool.positives += last.positives;
      pool.total += last.total;
      pool.levels += last.levels;
      pools.pop();
    }
    pools.push(pool);
  });
  return pools.flatMap((pool) => new Array<number>(pool.levels).fill(pool.positives / pool.total));
}

function normalized(masses: number[]): number[] {
  const total = masses.reduce((sum, mass) => sum + mass);
  return masses.map((mass) => mass / total);
}

/** ln of P(bag | positive) / P(bag | negative), for a bag's count at each level. Counts may be fractional. */
export function levelsLogLikelihoodRatio(
  histogram: ArrayLike<number>,
  levels: Levels,
  positives: PositivesPrior,
): number {
  const counts: number[] = [];
  const ratios: number[] = [];
  for (let level = 0; level < histogram.length; level++) {
    if (histogram[level] === 0) continue;
    counts.push(histogram[level]);
    ratios.push(levels.positive[level] / levels.negative[level]);
  }
  return bagLogLikelihoodRatio(counts, ratios, positives);
}
