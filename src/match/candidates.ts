/** Finds the genes that a mention's text may mean. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import { BOUND_BITS, type TokenIndex } from '../dictionary/token-index.js';
import { hashText } from '../text/hash.js';
import { initialisms } from '../text/initialisms.js';
import { isSpecifier, looseKey, nameKey } from '../text/keys.js';
import { type Rewrite, variantsOf } from '../text/variants.js';
import { compareSpelling, compareWithGene } from './comparison.js';
import { NO_DIFFERENCES } from './differences.js';
import { Likeness, type LikenessModel, type NearMatch } from './likeness.js';
import type { Match } from './matcher.js';
import type { StringRecord } from './memory.js';
import { type Candidate, type Reading, ROUTE } from './reading.js';

export const O = { near: 2, least: -2.5, beside: -1, from: 3, gap: 2, rare: 8, w2: 0, used: 1, lab: 0, red: 0, most: 6 };
const MAX_REORDERED = 20;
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
  private readonly hasCitations: boolean;

  constructor(
    private readonly dictionary: Dictionary,
    likeness?: LikenessModel,
  ) {
    this.index = dictionary.tokenIndex('terms');
    this.likeness = new Likeness(dictionary, likeness);
    this.hasCitations = dictionary.statistics.citations.some((count) => count > 0);
  }

  /** A gene as a candidate for a mention that does not have the key of any of its names. */
  indirect(reading: Reading, gene: number, route: number): Candidate {
    const { name, score, coverage } = compareWithGene(reading.vector, gene, this.dictionary, this.index);
    const candidate = this.create(reading.text, gene, name, score, route, coverage);
    candidate.differences = this.likeness.comparer.differences(reading.vector, name);
    candidate.likeness = this.likeness.logOdds(candidate, reading.top.length > 0 ? reading.top[0].score : score);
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
      if (!terms.every(isSpecifier)) {
        const names = dictionary.keys.loose.all(hashText(looseKey(terms)));
        for (let i = 0; i < Math.min(names.length, MAX_REORDERED); i++)
          this.add(found, reading, dictionary.nameGenes[names[i]], ROUTE.reordered);
      }
    }
    this.addRemembered(found, reading, reading.defined);
    this.addRemembered(found, reading, reading.record);
    this.addRemembered(found, reading, reading.used);
  }

  /** Adds the likeliest of the genes whose names resemble the text. */
  addNear(found: Candidate[], reading: Reading, variants: boolean): void {
    const keyed = found.length > 0 && found[0].route <= ROUTE.reordered;
    if (keyed && found[0].route < O.from) return;
    const matches = this.nearMatches(reading, found);
    const odds: number[] = [];
    for (const match of matches)
      odds.push(this.likeness.logOdds(match, reading.top.length > 0 ? reading.top[0].score : 0));
    let least = keyed ? O.beside : O.least;
    for (let added = 0; added < O.near && odds.length > 0; added++) {
      let best = 0;
      for (let i = 1; i < odds.length; i++) if (odds[i] > odds[best]) best = i;
      if (odds[best] < least) break;
      least = Math.max(least, odds[best] - O.gap);
      odds[best] = -Infinity;
      this.add(found, reading, this.dictionary.nameGenes[matches[best].name], ROUTE.near);
    }
    if (keyed || !variants) return;
    for (const key of initialisms(reading.text)) {
      for (const name of this.dictionary.keys.exact.all(hashText(key))) {
        const gene = this.dictionary.nameGenes[name];
        reading.byInitials.push(gene);
        if (compareWithGene(reading.vector, gene, this.dictionary, this.index).coverage > 0)
          this.add(found, reading, gene, ROUTE.near);
      }
    }
  }

  /** The top ten, and the few names that have the mention's rarest term, as a long official name has "securin". */
  nearMatches({ top, vector }: Reading, found: readonly Candidate[]): NearMatch[] {
    const { dictionary, index } = this;
    const matches: (Match & NearMatch)[] = [];
    const offer = (gene: number, name: number, score: number): void => {
      const differences = this.likeness.comparer.differences(vector, name);
      matches.push({ gene, name, score, differences, citations: this.citations(gene) });
    };
    for (const { gene, name, score } of top) if (score >= top[0].score - 0.35 && !hasGene(found, gene)) offer(gene, name, score);
    for (let term = 0; found.length === 0 && term < vector.tokens.length; term++) {
      const token = vector.tokens[term];
      if (token < 0 || vector.weights[term] < 0.6) continue;
      const end = index.postingStarts[token + 1];
      if (end - index.postingStarts[token] > O.rare) continue;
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
    if (found.length < 2) return found;
    const isAdded = ({ name }: Candidate): number => Number(this.dictionary.nameKind(name) === 'added');
    found.sort((a, b) => a.route - b.route || isAdded(b) - isAdded(a) || b.citations - a.citations);
    return found.length > O.most ? found.slice(0, O.most) : found;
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
