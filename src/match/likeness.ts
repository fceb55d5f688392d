/**
 * How likely a mention is to mean the gene of a name that it only resembles. Which words may be added or left out is
 * learned from the names that a full dictionary has and a lean one lacks.
 */
import type { Dictionary } from '../dictionary/dictionary.js';
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import { TermComparer, type TermDifferences } from './differences.js';
import type { Match } from './matcher.js';

/** A logistic regression. */
export interface LikenessModel {
  /** For what `measure` fills in. */
  weights: number[];
  /** By term, in steps of `TERM_WEIGHT_STEP`: for having it in the mention alone, and in the name alone. */
  byTerm: Record<string, [extra: number, missing: number]>;
  /** By term: those that a dictionary may have in its place. */
  synonyms: Record<string, string[]>;
}

export const TERM_WEIGHT_STEP = 0.05;

export interface NearMatch extends Match {
  differences: TermDifferences;
  citations: number;
}

export const MEASURES = 16;

/** `bestScore` is the mention's score with any name. Stored models depend on the order. */
export function measure(
  { name, score, differences, citations }: NearMatch,
  bestScore: number,
  dictionary: Dictionary,
  values: Float64Array,
): void {
  const { extraSpecifiers, missingSpecifiers, extraWords, missingWords, held } = differences;
  values[0] = 1;
  values[1] = score;
  values[2] = Math.max(0, bestScore - score);
  values[3] = held;
  values[4] = Number(extraSpecifiers + extraWords === 0);
  values[5] = Math.min(extraSpecifiers, 2);
  values[6] = Math.min(missingSpecifiers, 2);
  values[7] = Number(extraSpecifiers > 0 && missingSpecifiers > 0);
  values[8] = Math.min(extraWords, 3) / 2;
  values[9] = Math.min(missingWords, 4) / 2;
  values[10] = Number(extraWords > 0 && missingWords > 0);
  values[11] = Number(differences.numbersAgree);
  values[12] = Math.log(1 + citations) / 4;
  values[13] = Number(dictionary.nameKinds[name] <= LAST_OFFICIAL_KIND);
  values[14] = Number(dictionary.isSpelledOut(name));
  values[15] = Number(differences.unseen);
}

/** Goes by the score alone. */
const UNTRAINED: LikenessModel = {
  weights: [-7.5, 10, ...new Array<number>(MEASURES - 2).fill(0)],
  byTerm: {},
  synonyms: {},
};

export class Likeness {
  private readonly weights: Float64Array;
  readonly comparer: TermComparer;
  private readonly values = new Float64Array(MEASURES);

  constructor(
    private readonly dictionary: Dictionary,
    { weights, byTerm }: LikenessModel = UNTRAINED,
  ) {
    const index = dictionary.tokenIndex('terms');
    this.weights = Float64Array.from(weights);
    const termWeights = new Int8Array(2 * index.rarities.length);
    for (const [term, pair] of Object.entries(byTerm)) {
      const token = index.find(term);
      if (token >= 0) termWeights.set(pair, 2 * token);
    }
    this.comparer = new TermComparer(index, termWeights);
  }

  logOdds(match: NearMatch, bestScore: number): number {
    const { values, weights } = this;
    measure(match, bestScore, this.dictionary, values);
    let sum = match.differences.weight * TERM_WEIGHT_STEP;
    for (let i = 0; i < MEASURES; i++) sum += weights[i] * values[i];
    return sum;
  }
}
