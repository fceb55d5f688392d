import { UsageError } from '../errors.js';
import { logit } from '../learn/logistic.js';
import { seededRandom } from '../learn/random.js';
import { BagTally } from './bag-tally.js';
import { BASELINE_NAMES, type BaselineName, BASELINES, type Instance } from './baselines.js';
import { becipLogOdds } from './becip.js';
import { estimateClassPriors } from './class-priors.js';
import type { CorpusEvidence } from './corpus-evidence.js';
import { levelsLogLikelihoodRatio } from './levels.js';
import { POSITIVES_PRIORS, type PositivesPrior } from './mixture.js';
import { varyingScorer } from './varying.js';

export const DEFAULT_METHOD = 'becip-varying';
export const CORPUS_METHODS = [DEFAULT_METHOD, 'becip', 'becip-levels', ...BASELINE_NAMES] as const;
export type CorpusMethod = (typeof CORPUS_METHODS)[number];
export const CLASS_PRIORS = ['uniform', 'estimated'] as const;

export interface MethodOptions {
  method?: CorpusMethod;
  /** For `becip` and `becip-levels`, as is `positives`. Both are `uniform` unless given. */
  classPrior?: (typeof CLASS_PRIORS)[number];
  positives?: PositivesPrior;
  /** For the draws of `no-combination`. */
  seed?: number;
}

export function isBaseline(method: CorpusMethod): method is BaselineName {
  return Object.hasOwn(BASELINES, method);
}

export function checkMethodOptions({ method = DEFAULT_METHOD, classPrior, positives }: MethodOptions): void {
  const choices: [string, string | undefined, readonly string[]][] = [
    ['method', method, CORPUS_METHODS],
    ['class prior', classPrior, CLASS_PRIORS],
    ['prior on positives', positives, POSITIVES_PRIORS],
  ];
  for (const [name, value, allowed] of choices) {
    if (value !== undefined && !allowed.includes(value)) {
      throw new UsageError(`"${value}" is no ${name}: choose from ${allowed.join(', ')}`);
    }
  }
  if ((classPrior ?? positives) && method !== 'becip' && method !== 'becip-levels') {
    throw new UsageError(`the method ${method} takes no priors: they are for becip and becip-levels`);
  }
}

/** Gives a bag's log-odds, or its score under a baseline. `sizes` has the size of each gene's bag in the corpus. */
export function tallyScorer(
  evidence: CorpusEvidence,
  sizes: ReadonlyMap<string, number>,
  { method = DEFAULT_METHOD, classPrior = 'uniform', positives = 'uniform' }: MethodOptions,
): (bag: BagTally) => number {
  if (isBaseline(method)) return BASELINES[method];
  if (method === DEFAULT_METHOD) return varyingScorer(evidence);
  const priorOf = classPrior === 'estimated' ? estimateClassPriors(sizes, evidence) : () => 0.5;
  return method === 'becip'
    ? ({ size, accepted }) => becipLogOdds({ n: size, k: accepted }, evidence, { bagPrior: priorOf(size), positives })
    : (bag) => logit(priorOf(bag.size)) + levelsLogLikelihoodRatio(bag.levelCounts, evidence.levels, positives);
}

/** The same scorer for bags held in memory. `corpus` matters only to the estimated class priors. */
export function corpusScorer(
  evidence: CorpusEvidence,
  corpus: readonly { geneId: string; instances: readonly Instance[] }[],
  options: MethodOptions = {},
): (bag: { instances: readonly Instance[] }) => number {
  checkMethodOptions(options);
  const score = tallyScorer(evidence, new Map(corpus.map((bag) => [bag.geneId, bag.instances.length])), options);
  const random = seededRandom(options.seed ?? 1);
  return ({ instances }) => {
    const tally = new BagTally(evidence.levels);
    for (const instance of instances) tally.add(instance, random);
    return score(tally);
  };
}
