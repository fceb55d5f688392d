/** Finds the genes that a mention's text may mean. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import { BOUND_BITS, type TokenIndex } from '../dictionary/token-index.js';
import { hashText } from '../text/hash.js';
import { initialisms } from '../text/initialisms.js';
import { isSpecifier, looseKey, nameKey } from '../text/keys.js';
import { sortFew } from '../text/sort.js';
import { type Rewrite, variantsOf } from '../text/variants.js';
import { compareSpelling, compareWithGene } from './comparison.js';
import { NO_DIFFERENCES } from './differences.js';
import { Likeness, type LikenessModel, type NearMatch } from './likeness.js';
import type { Match } from './matcher.js';
import type { StringRecord } from './memory.js';
import { bestScoreOf, type Candidate, type Reading, ROUTE } from './reading.js';

const MAX_CANDIDATES = 6;
const MAX_REORDERED = 20;
const MAX_NEAR = 2;
/** A near match must have this likeness, and come this close to the best in likeness and in score. */
const LEAST_LIKENESS = -2.5;
const LIKENESS_REACH = 2;
const SCORE_REACH = 0.35;
/** A term is rare when at most this many names have it, and leads when it has this weight in the mention. */
const RARE_TERM_NAMES = 8;
const LEADING_WEIGHT = 0.6;
/** The likeness of a match by key, which no near match reaches. */
const KEYED_LIKENESS = 6;
/** Stands in for the citation counts of a dictionary that has none, such as another species'. */
const TYPICAL_CITATIONS = 60;

function hasGene(matches: readonly { gene: number }[], gene: number): boolean {
  for (let i = 0; i < matches.length; i++) if (matches[i].gene === gene) return true;
  return false;
}

export class CandidateFinder {
  private readonly index: TokenIndex;
  readonly likeness: Likeness;
  private readonly synonyms: Map<string, string[]>;
  private readonly hasCitations: boolean;

  constructor(
    private readonly dictionary: Dictionary,
    likeness?: LikenessModel,
  ) {
    this.index = dictionary.tokenIndex('terms');
    this.likeness = new Likeness(dictionary, likeness);
    this.synonyms = new Map(Object.entries(likeness?.synonyms ?? {}));
    this.hasCitations = dictionary.statistics.citations.some((count) => count > 0);
  }

  /** A gene as a candidate for a mention that does not have the key of any of its names. */
  indirect(reading: Reading, gene: number, route: number): Candidate {
    const { name, score, coverage } = compareWithGene(reading.vector, gene, this.dictionary, this.index);
    const candidate = this.create(reading.text, gene, name, score, route, coverage);
    candidate.differences = this.likeness.comparer.differences(reading.vector, name);
    // Candidates by loose key or from memory come before the search, so they are not set against its best score.
    candidate.likeness = this.likeness.logOdds(candidate, bestScoreOf(reading));
    return candidate;
  }

  /** Adds the genes that have the text's key or a variant's, and those that the text meant in training. */
  addKeyed(found: Candidate[], reading: Reading, variants: boolean): void {
    const { dictionary } = this;
    const { text, key, terms } = reading;
    this.addByKey(found, reading, text, key, undefined);
    if (variants) {
      for (const variant of variantsOf(text)) {
        const variantKey = nameKey(variant.text);
        if (variantKey.length < 2 || variantKey === key) continue;
        if (reading.members.length === 0 && found.length === 0) reading.members = familyMembers(variantKey, dictionary);
        this.addByKey(found, reading, variant.text, variantKey, variant.rewrite);
      }
      if (!terms.every(isSpecifier)) this.addReordered(found, reading, terms);
      for (let i = 0; terms.length > 1 && found.length === 0 && i < terms.length; i++) {
        for (const synonym of this.synonyms.get(terms[i]) ?? [])
          this.addReordered(found, reading, terms.with(i, synonym));
      }
    }
    this.addRemembered(found, reading, reading.defined);
    this.addRemembered(found, reading, reading.record);
    this.addRemembered(found, reading, reading.used);
  }

  /** Where no key has found a gene, adds the likeliest of those whose names resemble the text. */
  addNear(found: Candidate[], reading: Reading, top: readonly Match[], variants: boolean): void {
    if (found.length > 0 && found[0].route <= ROUTE.reordered) return;
    const matches = this.nearMatches(reading, top, found);
    const odds = matches.map((match) => this.likeness.logOdds(match, bestScoreOf(reading)));
    for (let added = 0, least = LEAST_LIKENESS; added < MAX_NEAR && added < odds.length; added++) {
      let best = 0;
      for (let i = 1; i < odds.length; i++) if (odds[i] > odds[best]) best = i;
      if (odds[best] < least) break;
      least = Math.max(least, odds[best] - LIKENESS_REACH);
      odds[best] = -Infinity;
      this.add(found, reading, matches[best].gene, ROUTE.near);
    }
    if (variants) this.addByInitials(found, reading);
  }

  /** The best of the top ten, and the few names that have a rare leading term, as a long official name has "securin". */
  nearMatches({ vector }: Reading, top: readonly Match[], found: readonly Candidate[]): NearMatch[] {
    const { dictionary, index } = this;
    const matches: NearMatch[] = [];
    const offer = (gene: number, name: number, score: number): void => {
      const differences = this.likeness.comparer.differences(vector, name);
      matches.push({ gene, name, score, differences, citations: this.citations(gene) });
    };
    for (const { gene, name, score } of top) {
      if (score >= top[0].score - SCORE_REACH && !hasGene(found, gene)) offer(gene, name, score);
    }
    for (let term = 0; found.length === 0 && term < vector.tokens.length; term++) {
      const token = vector.tokens[term];
      if (token < 0 || vector.weights[term] < LEADING_WEIGHT) continue;
      const end = index.postingStarts[token + 1];
      if (end - index.postingStarts[token] > RARE_TERM_NAMES) continue;
      for (let at = index.postingStarts[token]; at < end; at++) {
        const gene = dictionary.nameGenes[index.postings[at] >>> BOUND_BITS];
        if (hasGene(matches, gene)) continue;
        const { name, score } = compareWithGene(vector, gene, dictionary, index);
        offer(gene, name, score);
      }
    }
    return matches;
  }

  /** Surest route first, then what the user added, then most cited. */
  ranked(found: Candidate[]): Candidate[] {
    const isAdded = ({ name }: Candidate): number => Number(this.dictionary.nameKind(name) === 'added');
    const order = (a: Candidate, b: Candidate): number =>
      a.route - b.route || isAdded(b) - isAdded(a) || b.citations - a.citations;
    return sortFew(found, order).slice(0, MAX_CANDIDATES);
  }

  private addByInitials(found: Candidate[], reading: Reading): void {
    for (const key of initialisms(reading.text)) {
      for (const name of this.dictionary.keys.exact.all(hashText(key))) {
        const gene = this.dictionary.nameGenes[name];
        reading.byInitials.push(gene);
        if (compareWithGene(reading.vector, gene, this.dictionary, this.index).coverage > 0)
          this.add(found, reading, gene, ROUTE.near);
      }
    }
  }

  private citations(gene: number): number {
    return this.hasCitations ? this.dictionary.citations(gene) : TYPICAL_CITATIONS;
  }

  private create(text: string, gene: number, name: number, score: number, route: number, coverage: number): Candidate {
    const { caseAgreement, sameLetters } = compareSpelling(text, this.dictionary.names, name);
    return {
      gene,
      name,
      score,
      route,
      rewrite: undefined,
      coverage,
      caseAgreement,
      sameLetters,
      differences: NO_DIFFERENCES,
      likeness: KEYED_LIKENESS,
      citations: this.citations(gene),
    };
  }

  private add(found: Candidate[], reading: Reading, gene: number, route: number): void {
    if (gene >= 0 && !hasGene(found, gene)) found.push(this.indirect(reading, gene, route));
  }

  private addReordered(found: Candidate[], reading: Reading, terms: readonly string[]): void {
    const names = this.dictionary.keys.loose.all(hashText(looseKey(terms)));
    for (let i = 0; i < Math.min(names.length, MAX_REORDERED); i++)
      this.add(found, reading, this.dictionary.nameGenes[names[i]], ROUTE.reordered);
  }

  private addRemembered(found: Candidate[], reading: Reading, { genes }: StringRecord): void {
    for (const [geneId] of genes) {
      if (!found.some(({ gene }) => this.dictionary.geneNumber(gene) === geneId))
        this.add(found, reading, this.dictionary.findGene(geneId), ROUTE.remembered);
    }
  }

  private addByKey(found: Candidate[], reading: Reading, text: string, key: string, rewrite?: Rewrite): void {
    const { dictionary } = this;
    for (const name of dictionary.keys.exact.all(hashText(key))) {
      const gene = dictionary.nameGenes[name];
      const candidate = this.create(text, gene, name, 0, rewrite ? ROUTE.variant : ROUTE.exact, 0);
      // Two keys may share a hash.
      if (!candidate.sameLetters && nameKey(dictionary.names.at(name)) !== key) continue;
      const known = found.find((other) => other.gene === gene);
      if (!known) {
        const { score, coverage } = compareWithGene(reading.vector, gene, dictionary, this.index);
        candidate.score = score;
        candidate.coverage = coverage;
        candidate.rewrite = rewrite;
        found.push(candidate);
      } else if (known.rewrite === rewrite) {
        known.caseAgreement = Math.max(known.caseAgreement, candidate.caseAgreement);
        known.sameLetters ||= candidate.sameLetters;
        if (dictionary.nameKinds[name] < dictionary.nameKinds[known.name]) known.name = name;
      }
    }
  }
}
