/** All that can be said of a mention from its text alone. It is worked out once for each distinct string. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import { COUNT_WEIGHTS, countTokens, type TokenIndex } from '../dictionary/token-index.js';
import { BoundedCache } from '../text/bounded-cache.js';
import { hashText } from '../text/hash.js';
import { initialisms } from '../text/initialisms.js';
import {
  isSpecifier,
  keyOfPieces,
  looseKey,
  nameKey,
  namePieces,
  nameTerms,
  termsOfPieces,
  withoutAsides,
} from '../text/keys.js';
import { type Rewrite, variantsOf } from '../text/variants.js';
import {
  compareSpelling,
  compareWithGene,
  type Spelling,
  type GeneComparison,
  NO_DIFFERENCES,
  termDifferences,
  type TermDifferences,
  type TermVector,
} from './comparison.js';
import { type Match, Matcher, type Metric } from './matcher.js';
import { asLongForm, asShortForm, type Memory, NO_RECORD, type StringRecord } from './memory.js';
import { settleTie, type TieRule } from './ties.js';

export interface MatchSettings {
  metric: Metric;
  /** A near match under this score is no candidate. */
  delta: number;
  /** Under `filter`, every plausible gene is a candidate and the filter chooses. */
  tieRule: TieRule | 'filter';
  /** Scores under this are not searched for, and count as 0. */
  floor: number;
  /** Whether to try a mention without its affixes and in another word order. */
  variants: boolean;
}

/** How a candidate was found, surest first. `top` is the paper's one candidate, which has no rivals. */
export const ROUTES = ['exact', 'variant', 'reordered', 'remembered', 'near', 'abbreviation', 'top'] as const;
export const ROUTE = Object.fromEntries(ROUTES.map((route, rank) => [route, rank])) as Record<
  (typeof ROUTES)[number],
  number
>;

export interface Candidate extends Match, Spelling {
  route: number;
  rewrite?: Rewrite;
  coverage: number;

  differences: TermDifferences;
  citations: number;
}

export interface Reading {
  text: string;
  key: string;
  terms: string[];
  vector: TermVector;
  top: Match[];
  /** Surest route first, then most cited. */
  candidates: Candidate[];
  /** Why there are no candidates. */
  dropped?: 'no-match' | 'tie' | 'blocked';
  /** The genes named by this name and one more number or letter. */
  members: number[];
  /** The genes that have a spelled-out name's initials as a name, as PTK2 has FAK. */
  byInitials: number[];
  record: StringRecord;
  /** What unlabelled abstracts defined it as: as a short form, or else as a long form. */
  defined: StringRecord;
  /** Room for the filter to keep the features that it works out from all this. */
  features?: number[];
}

const READINGS_REMEMBERED = 14_000;
const GLANCES_REMEMBERED = 4000;
const MAX_CANDIDATES = 6;
const MAX_NEAR = 2;
/** Beside a match by key, only a very close near match is worth judging. */
const NEAR_BESIDE_KEY = 0.85;
/** Stands in for the citation counts of a dictionary that has none, such as another species'. */
const TYPICAL_CITATIONS = 60;

export class Reader {
  private readonly matcher: Matcher;
  private readonly index: TokenIndex;
  private readonly hasCitations: boolean;
  private readonly readings = new BoundedCache(READINGS_REMEMBERED, (text) => this.work(text, true));
  private readonly glances = new BoundedCache(GLANCES_REMEMBERED, (text) => {
    const reading = this.work(text, false);
    return reading.candidates.length > 0 ? this.read(text) : reading;
  });

  constructor(
    readonly dictionary: Dictionary,
    private readonly settings: MatchSettings,
    private readonly memory: Memory = new Map(),
  ) {
    this.matcher = new Matcher(dictionary, settings.metric, settings.floor);
    this.index = dictionary.tokenIndex('terms');
    this.hasCitations = dictionary.statistics.citations.some((count) => count > 0);
  }

  /** `text` is folded. */
  read(text: string): Reading {
    return this.readings.get(text);
  }

  /** As `read`, but spares a text that is unlikely to be a gene the search for near matches, unless a key finds one. */
  glance(text: string): Reading {
    return this.glances.get(text);
  }

  compare({ vector }: Reading, gene: number): GeneComparison {
    return compareWithGene(vector, gene, this.dictionary, this.index);
  }

  /** A gene as a candidate for a mention that does not have the key of any of its names. */
  candidateFor(reading: Reading, gene: number, route: number): Candidate {
    const { name, score, coverage } = this.compare(reading, gene);
    const text = this.dictionary.names.at(name);
    const differences = termDifferences(reading.terms, this.index.termsOf(name));
    const { caseAgreement, sameLetters } = compareSpelling(reading.text, text);
    return {
      gene,
      name,
      score,
      route,
      rewrite: undefined,
      coverage,
      caseAgreement,
      sameLetters,
      differences,
      citations: this.citations(gene),
    };
  }

  private citations(gene: number): number {
    return this.hasCitations ? this.dictionary.citations(gene) : TYPICAL_CITATIONS;
  }

  private work(text: string, thorough: boolean): Reading {
    const { dictionary, settings } = this;
    const pieces = namePieces(text);
    const key = keyOfPieces(pieces);
    const terms = withoutAsides(text) === text ? termsOfPieces(pieces) : nameTerms(text);
    const top = !thorough
      ? []
      : settings.metric === 'folded-tfidf'
        ? this.matcher.topTenOfTokens(terms)
        : this.matcher.topTen(text);
    const members = familyMembers(key, dictionary);
    const record = this.memory.get(key) ?? NO_RECORD;
    const defined = this.memory.get(asShortForm(key)) ?? this.memory.get(asLongForm(key)) ?? NO_RECORD;
    const reading: Reading = {
      text,
      key,
      terms,
      vector: this.vectorOf(terms),
      top,
      candidates: [],
      dropped: undefined,
      members,
      byInitials: [],
      record,
      defined,
      features: undefined,
    };
    const found =
      settings.tieRule === 'filter' ? this.plausibleGenes(reading, thorough) : this.topGene(reading, settings.tieRule);
    reading.candidates = found.filter(
      ({ gene, name }) => !dictionary.isBlocked(key, gene) && !dictionary.isBlockedName(name),
    );
    if (reading.candidates.length === 0) reading.dropped ??= 'no-match';
    if (dictionary.isBlocked(key) || (found.length > 0 && reading.candidates.length === 0)) reading.dropped = 'blocked';
    return reading;
  }

  private vectorOf(terms: readonly string[]): TermVector {
    const counts = [...countTokens(terms)];
    const tokens = counts.map(([term]) => this.index.find(term));
    const weights = counts.map(([, count], i) => COUNT_WEIGHTS[count] * this.index.rarity(tokens[i]));
    const norm = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0)) || 1;
    return { tokens, weights: weights.map((weight) => weight / norm) };
  }

  /** Kuo et al.'s Step 2. */
  private topGene(reading: Reading, tieRule: TieRule): Candidate[] {
    if (reading.top.length === 0 || reading.top[0].score < this.settings.delta) return [];
    const match = settleTie(reading.text, reading.top, tieRule, this.dictionary);
    if (!match) reading.dropped = 'tie';
    return match ? [{ ...this.candidateFor(reading, match.gene, ROUTE.top), ...match }] : [];
  }

  private plausibleGenes(reading: Reading, thorough: boolean): Candidate[] {
    const { dictionary, settings } = this;
    const { text, key, terms, top, record } = reading;
    const found: Candidate[] = [];
    const add = (gene: number, route: number): void => {
      if (gene >= 0 && !found.some((known) => known.gene === gene)) found.push(this.candidateFor(reading, gene, route));
    };
    this.addByKey(found, reading, text, key, undefined);
    if (settings.variants) {
      for (const variant of variantsOf(text)) {
        const variantKey = nameKey(variant.text);
        if (variantKey.length < 2 || variantKey === key) continue;
        if (reading.members.length === 0 && found.length === 0) reading.members = familyMembers(variantKey, dictionary);
        this.addByKey(found, reading, variant.text, variantKey, variant.rewrite);
      }
      if (!terms.every(isSpecifier)) {
        for (const name of dictionary.keys.loose.all(hashText(looseKey(terms))).slice(0, 20))
          add(dictionary.nameGenes[name], ROUTE.reordered);
      }
    }
    for (const geneId in reading.defined.genes) add(dictionary.findGene(geneId), ROUTE.remembered);
    for (const geneId in record.genes) add(dictionary.findGene(geneId), ROUTE.remembered);
    const least = found.length > 0 ? NEAR_BESIDE_KEY : Math.max(settings.delta, (top[0]?.score ?? 0) - 0.2);
    const near = top.filter(({ score }) => score >= least);
    const cited = (match: Match): number => match.score + 0.02 * Math.log1p(this.citations(match.gene));
    for (const { gene } of near.sort((a, b) => cited(b) - cited(a)).slice(0, MAX_NEAR)) add(gene, ROUTE.near);
    if (thorough && settings.variants && !found.some(({ route }) => route <= ROUTE.reordered))
      reading.byInitials = this.genesByInitials(text);
    for (const gene of reading.byInitials) {
      if (this.compare(reading, gene).coverage > 0) add(gene, ROUTE.near);
    }
    const isAdded = ({ name }: Candidate): number => Number(dictionary.nameKind(name) === 'added');
    return found
      .sort((a, b) => a.route - b.route || isAdded(b) - isAdded(a) || b.citations - a.citations)
      .slice(0, MAX_CANDIDATES);
  }

  private genesByInitials(text: string): number[] {
    const names = initialisms(text).flatMap((key) => this.dictionary.keys.exact.all(hashText(key)));
    return names.map((name) => this.dictionary.nameGenes[name]);
  }

  private addByKey(
    found: Candidate[],
    reading: Reading,
    text: string,
    key: string,
    rewrite: Rewrite | undefined,
  ): void {
    const { dictionary } = this;
    const route = rewrite ? ROUTE.variant : ROUTE.exact;
    for (const name of dictionary.keys.exact.all(hashText(key))) {
      const gene = dictionary.nameGenes[name];
      const { caseAgreement, sameLetters } = compareSpelling(text, dictionary.names.at(name));
      // Two keys may share a hash.
      if (!sameLetters && nameKey(dictionary.names.at(name)) !== key) continue;
      const known = found.find((candidate) => candidate.gene === gene);
      if (!known) {
        const { score, coverage } = this.compare(reading, gene);
        found.push({
          gene,
          name,
          score,
          route,
          rewrite,
          coverage,
          caseAgreement,
          sameLetters,
          differences: NO_DIFFERENCES,
          citations: this.citations(gene),
        });
      } else if (known.rewrite === rewrite) {
        known.caseAgreement = Math.max(known.caseAgreement, caseAgreement);
        known.sameLetters ||= sameLetters;
        if (dictionary.nameKinds[name] < dictionary.nameKinds[known.name]) known.name = name;
      }
    }
  }
}
