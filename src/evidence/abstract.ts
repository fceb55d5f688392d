/** BECIP at the level of one abstract: a bag is a gene, and its instances are the mentions whose top candidate it is. */
import { feature, type Feature, pickFeatures, type Scene } from '../filter/feature.js';
import type { Name } from '../filter/name.js';
import type { Finding } from '../filter/select.js';
import { logit } from '../learn/logistic.js';
import { sortFew } from '../text/sort.js';
import { becipLogOdds, type Rates } from './becip.js';
import { levelOf, type Levels } from './levels.js';
import { bagLogLikelihoodRatio, type PositivesPrior } from './mixture.js';

/** One string's mentions of the gene, which all get one decision. */
export interface BagName {
  name: Name;
  count: number;
  /** Where the first of them starts. */
  start: number;
}

export interface Bag {
  gene: number;
  /** Most confident first. */
  names: BagName[];
}

export interface AbstractEvidence extends Rates {
  /** The filter accepts a mention from this confidence on. */
  mentionThreshold: number;
  positives: PositivesPrior;
  /** With levels, instances are told apart by confidence. Without, they are the paper's yes or no. */
  levels?: Levels;
  /** With levels, a string with n mentions counts as 1 + `repeatWeight` · ln n instances. */
  repeatWeight: number;
  /** With levels, each string after the best counts for this share, since one abstract's names err together. */
  otherStringWeight: number;
  /** Scales the log-likelihood ratio, which overstates the evidence when instances are not independent. */
  evidenceWeight: number;
  /** The bag's prior log-odds, from what the whole abstract says. */
  prior: { features: string[]; intercept: number; weights: number[] };
}

export function confidenceOf({ named, human }: Name): number {
  return named * human;
}

export function gatherBags(findings: readonly Finding[]): Bag[] {
  const bags = new Map<number, Bag>();
  for (const { at, name } of findings) {
    if (!name.choice) continue;
    const { gene } = name.choice.candidate;
    let bag = bags.get(gene);
    if (!bag) bags.set(gene, (bag = { gene, names: [] }));
    const known = bag.names.find((entry) => entry.name === name);
    if (known) known.count++;
    else bag.names.push({ name, count: 1, start: at.start });
  }
  for (const { names } of bags.values()) sortFew(names, (a, b) => confidenceOf(b.name) - confidenceOf(a.name));
  return [...bags.values()];
}

export interface BagScene extends Scene {
  /** The sum of the bags' best confidences. */
  expectedGenes: number;
  /** The share of the text's named genes that are taken to be human. */
  humanShare: number;
}

export function bagScene({ tokens, inName, namedTokens, titleEnd, dictionary }: Scene, bags: readonly Bag[]): BagScene {
  const expectedGenes = bags.reduce((sum, { names }) => sum + confidenceOf(names[0].name), 0);
  const named = bags.reduce((sum, { names }) => sum + names[0].name.named, 0);
  return {
    tokens,
    inName,
    namedTokens,
    titleEnd,
    dictionary,
    expectedGenes,
    humanShare: (expectedGenes + 0.5) / (named + 0.6),
  };
}

const clampedLogit = (probability: number): number => logit(Math.max(0.02, Math.min(0.98, probability)));
const mentionCount = ({ names }: Bag): number => names.reduce((sum, { count }) => sum + count, 0);
const doubtOf = ({ names: [{ name }] }: Bag): number => 4 * name.named * (1 - name.named);
/** The share of an abstract's tokens that are in names. */
const TYPICAL_DENSITY = 0.1;

export const PRIOR_FEATURES: Record<string, Feature<[bag: Bag, scene: BagScene]>> = {
  'in-title': feature('the gene is in the title', 0, ({ names }, { titleEnd, tokens }) =>
    Number(titleEnd < tokens.text.length && names.some(({ start }) => start < titleEnd)),
  ),
  species: feature('the species cues', 0, ({ names }) => clampedLogit(names[0].name.human)),
  'text-species': feature("the species of the text's genes as a whole", 0, (_, { humanShare }) =>
    clampedLogit(humanShare),
  ),
  mentions: feature('the number of mentions', 0, (bag) => Math.log(mentionCount(bag))),
  strings: feature('the number of different names', 0, ({ names }) => Math.log(names.length)),
  doubt: feature('how doubtful the best name is', 0, doubtOf),
  'doubt-among-genes': feature(
    'how full of names the text is, where the best name is doubtful',
    0,
    (bag, { namedTokens, tokens }) => doubtOf(bag) * Math.log((0.01 + namedTokens / tokens.count) / TYPICAL_DENSITY),
  ),
  'other-genes': feature('the number of other genes in the text', 0, ({ names }, { expectedGenes }) =>
    Math.log1p(Math.max(0, expectedGenes - confidenceOf(names[0].name))),
  ),
};

/** The parts of a bag's log-odds. */
export interface BagOdds {
  prior: number;
  evidence: number;
}

export class BagWeigher {
  readonly features: Feature<[Bag, BagScene]>[];

  constructor(private readonly model: AbstractEvidence) {
    this.features = pickFeatures(PRIOR_FEATURES, model.prior.features);
  }

  instancesOf(count: number, rank: number): number {
    const { levels, repeatWeight, otherStringWeight } = this.model;
    return levels ? (rank === 0 ? 1 : otherStringWeight) * (1 + repeatWeight * Math.log(count)) : count;
  }

  logLikelihoodRatio(bag: Bag): number {
    const { levels, positives, mentionThreshold } = this.model;
    if (!levels) {
      const k = bag.names.reduce(
        (sum, { name, count }) => (confidenceOf(name) >= mentionThreshold ? sum + count : sum),
        0,
      );
      return becipLogOdds({ n: mentionCount(bag), k }, this.model, { positives });
    }
    const counts = bag.names.map(({ count }, rank) => this.instancesOf(count, rank));
    const ratios = bag.names.map(({ name }) => {
      const level = levelOf(levels, confidenceOf(name));
      return levels.positive[level] / levels.negative[level];
    });
    return bagLogLikelihoodRatio(counts, ratios, positives);
  }

  /** What each of the prior's features adds to its log-odds. */
  priorTerms(bag: Bag, scene: BagScene): number[] {
    return this.features.map(({ value }, i) => this.model.prior.weights[i] * value(bag, scene));
  }

  weigh(bag: Bag, scene: BagScene): BagOdds {
    return {
      prior: this.priorTerms(bag, scene).reduce((sum, term) => sum + term, this.model.prior.intercept),
      evidence: this.model.evidenceWeight * this.logLikelihoodRatio(bag),
    };
  }
}
