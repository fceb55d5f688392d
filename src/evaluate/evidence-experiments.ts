// The experiments of Skounakis and Craven 2003, sections 4.3 to 4.5.
import type { Instance } from '../evidence/baselines.js';
import { seededRandom, shuffled } from '../learn/random.js';
import { averagePrecision, breakEvenPoint, type CurvePoint, precisionRecallCurve } from './ranking.js';

export interface LabelledBag {
  positive: boolean;
  instances: readonly Instance[];
}

/** By name. A higher score says that a bag is more likely to be positive. */
export type BagScorers<Bag> = Record<string, (bag: Bag) => number>;

export interface ExperimentOptions {
  /** Also rank bags with no accepted instance. The paper does not, and its baselines cannot tell them apart. */
  includeRejected?: boolean;
}

export interface MethodResult {
  name: string;
  averagePrecision: number;
  breakEven: number;
  curve: CurvePoint[];
}

/** The bags that were ranked and how each method did. As in the paper, recall is out of the positives among them. */
export interface MethodComparison {
  bags: number;
  positives: number;
  meanSize: number;
  sizeDeviation: number;
  methods: MethodResult[];
}

const PAPER_CAPS = [5, 10, 20, 30, 50, 100, 200, 300, 500];

export function compareMethods<Bag extends LabelledBag>(
  bags: readonly Bag[],
  scorers: BagScorers<Bag>,
  { includeRejected = false }: ExperimentOptions = {},
): MethodComparison {
  const ranked = bags.filter(({ instances }) => includeRejected || instances.some(({ accepted }) => accepted));
  const meanOf = (measure: (size: number) => number): number =>
    ranked.reduce((sum, { instances }) => sum + measure(instances.length) / ranked.length, 0);
  const meanSize = meanOf((size) => size);
  return {
    bags: ranked.length,
    positives: ranked.filter(({ positive }) => positive).length,
    meanSize,
    sizeDeviation: Math.sqrt(meanOf((size) => (size - meanSize) ** 2)),
    methods: Object.entries(scorers).map(([name, scoreOf]) => {
      const items = ranked.map((bag) => ({ score: scoreOf(bag), positive: bag.positive }));
      return {
        name,
        averagePrecision: averagePrecision(items),
        breakEven: breakEvenPoint(items),
        curve: precisionRecallCurve(items),
      };
    }),
  };
}

/**
 * The paper's Table 3: a row for each cap, up to the first that trims nothing. A larger bag keeps its label and a
 * random choice of its instances, which grows from row to row.
 */
export function compareCapped<Bag extends LabelledBag>(
  bags: readonly Bag[],
  scorers: BagScorers<Bag>,
  { caps = PAPER_CAPS, seed = 1, ...options }: ExperimentOptions & { caps?: readonly number[]; seed?: number } = {},
): (MethodComparison & { cap: number })[] {
  const random = seededRandom(seed);
  const mixed = bags.map((bag) => shuffled(bag.instances, random));
  const rows: (MethodComparison & { cap: number })[] = [];
  for (const cap of caps.toSorted((a, b) => a - b)) {
    const trimmed = bags.map((bag, i) => (mixed[i].length > cap ? { ...bag, instances: mixed[i].slice(0, cap) } : bag));
    rows.push({ cap, ...compareMethods(trimmed, scorers, options) });
    if (mixed.every(({ length }) => length <= cap)) break;
  }
  return rows;
}
