/** Learns which differences between two names of one gene are usual. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { sigmoid } from '../learn/logistic.js';
import { seededRandom, shuffled } from '../learn/random.js';
import { type LikenessModel, measure, MEASURES, TERM_WEIGHT_STEP } from '../match/likeness.js';
import { type MatchSettings, Reader } from '../match/reader.js';
import { bestScoreOf, ROUTE, topTenOf } from '../match/reading.js';
import { toAscii } from '../text/fold.js';
import { learnSynonyms } from './synonyms.js';

/** Abstracts seldom name genes that are cited less, and such genes' names are mostly made by rule. */
const LEAST_CITATIONS = 15;
/** A term needs to differ for this many genes, so that its weight says something of the word and not of one gene. */
const LEAST_GENES_OF_TERM = 8;
const EPOCHS = 6;
const RATE = 0.2;

interface Pair {
  gene: number;
  same: boolean;
  values: Float64Array;
  /** Twice a token's number for an extra term, and one more for a missing one. */
  terms: number[];
}

/** Each name that only `full` has for a gene, with the names in `lean` that it resembles. */
function pairsOf(full: Dictionary, lean: Dictionary, settings: MatchSettings): Pair[] {
  const reader = new Reader(lean, settings);
  const pairs: Pair[] = [];
  for (let name = 0; name < full.nameCount; name++) {
    const gene = lean.findGene(full.geneId(full.nameGenes[name]));
    if (gene < 0 || lean.citations(gene) < LEAST_CITATIONS) continue;
    const reading = reader.read(toAscii(full.names.at(name)));
    if (reading.candidates.some(({ route }) => route === ROUTE.exact)) continue;
    for (const match of reader.finder.nearMatches(reading, topTenOf(reading, lean), [])) {
      const values = new Float64Array(MEASURES);
      measure(match, bestScoreOf(reading), lean, values);
      const terms: number[] = [];
      reader.finder.likeness.comparer.differences(reading.vector, match.name, terms);
      pairs.push({ gene, same: match.gene === gene, values, terms });
    }
  }
  return pairs;
}

/** By AdaGrad. */
export function learnLikeness(full: Dictionary, lean: Dictionary, settings: MatchSettings): LikenessModel {
  const pairs = pairsOf(full, lean, settings);
  const genesOfTerm = new Map<number, Set<number>>();
  for (const { gene, terms } of pairs) {
    for (const term of terms) genesOfTerm.set(term, (genesOfTerm.get(term) ?? new Set()).add(gene));
  }
  for (const pair of pairs)
    pair.terms = pair.terms.filter((term) => (genesOfTerm.get(term)?.size ?? 0) >= LEAST_GENES_OF_TERM);
  const index = lean.tokenIndex('terms');
  const weights = new Float64Array(MEASURES + 2 * index.rarities.length);
  const squares = new Float64Array(weights.length).fill(4);
  const step = (at: number, slope: number): void => {
    weights[at] += (RATE * slope) / Math.sqrt((squares[at] += slope * slope));
  };
  const random = seededRandom(1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { same, values, terms } of shuffled(pairs, random)) {
      let sum = 0;
      for (let i = 0; i < MEASURES; i++) sum += weights[i] * values[i];
      for (const term of terms) sum += weights[MEASURES + term];
      const slope = Number(same) - sigmoid(sum);
      for (let i = 0; i < MEASURES; i++) step(i, slope * values[i]);
      for (const term of terms) step(MEASURES + term, slope);
    }
  }
  const byTerm: [string, [number, number]][] = [];
  for (let token = 0; token < index.rarities.length; token++) {
    const [extra, missing] = [0, 1].map((i) =>
      Math.max(-127, Math.min(127, Math.round(weights[MEASURES + 2 * token + i] / TERM_WEIGHT_STEP))),
    );
    if (Math.abs(extra) + Math.abs(missing) > 3) byTerm.push([index.tokens.at(token), [extra, missing]]);
  }
  return {
    weights: Array.from(weights.subarray(0, MEASURES), (weight) => Number(weight.toFixed(3))),
    byTerm: Object.fromEntries(byTerm),
    synonyms: learnSynonyms(full, lean),
  };
}
