/** Weighs what a whole document says for each candidate gene. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { COUNT_BITS, type TokenIndex } from '../dictionary/token-index.js';
import { type Reader, ROUTE } from '../match/reading.js';
import { likelihood } from '../tag/proposals.js';
import { namePieces, stemOfWord, termsOfPieces } from '../text/keys.js';
import { stem } from '../text/stem.js';
import type { Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import type { Name, Support } from './name.js';

const PLACE = /\b(?:chromosomes? ([12]?\d|X|Y)\b|([12]?\d|X|Y) ?([pq]\d{0,2})(?![a-z]))/g;
const MAX_PLACES = 20;
const TYPE_WIDTH = 4;
const LAST_SPECIFIER = /(?:\d+|(?<=\d)[a-z])$/;

interface Place {
  chromosome: string;
  band: string;
}

/** Which of many numbered things the current document has, without clearing an array for each document. */
class Marks {
  /** Entry 0 takes the marks of -1, which stands for nothing. */
  private readonly stamps: Uint8Array;
  private stamp = 0;

  constructor(size: number) {
    this.stamps = new Uint8Array(size + 1);
  }

  clear(): void {
    this.stamp = (this.stamp % 255) + 1;
    if (this.stamp === 1) this.stamps.fill(0);
  }

  add(id: number): void {
    this.stamps[id + 1] = this.stamp;
  }

  has(id: number): boolean {
    return this.stamps[id + 1] === this.stamp;
  }
}

export class SupportFinder {
  private readonly dictionary: Dictionary;
  private readonly index: TokenIndex;
  private readonly terms: Marks;
  private readonly words: Marks;
  /** For each gene, how sure the document's plainest names make it. Zero between documents. */
  private readonly anchors: Float32Array;
  /** For each word type: its context word, and then its first terms, or -1. */
  private readonly types = new TypeTable(TYPE_WIDTH, (word, rows, at) => {
    const terms = termsOfPieces(namePieces(word, true));
    rows[at] = this.contextWordOf(word.toLowerCase());
    for (let i = 1; i < TYPE_WIDTH; i++) rows[at + i] = i <= terms.length ? this.index.find(terms[i - 1]) : -1;
  });

  constructor(private readonly reader: Reader) {
    this.dictionary = reader.dictionary;
    this.index = this.dictionary.tokenIndex('terms');
    this.terms = new Marks(this.index.rarities.length);
    this.words = new Marks(this.dictionary.statistics.words.length);
    this.anchors = new Float32Array(this.dictionary.geneCount);
  }

  /** Fills in every choice's support, and each name's relatives. */
  weigh(names: readonly Name[], tokens: Tokens): void {
    this.markWords(tokens);
    const places = findPlaces(tokens.text);
    const namesOfGene = new Map<number, Name[]>();
    for (const name of names) {
      for (const { gene, route, score } of name.reading.candidates) {
        if (route > ROUTE.remembered && score < 0.8) continue;
        const others = namesOfGene.get(gene);
        if (others) others.push(name);
        else namesOfGene.set(gene, [name]);
      }
      const anchor = anchorOf(name);
      if (anchor >= 0) this.anchors[anchor] = Math.max(this.anchors[anchor], name.best.gene);
    }
    for (const name of names) {
      for (const { candidate, support } of name.choices) {
        const { gene } = candidate;
        this.weighPartner(name, gene, support);
        support.otherNames = otherNames(name, namesOfGene.get(gene) ?? []);
        support.fullName = this.fullNameCoverage(gene, candidate.name);
        support.contextWords = this.contextOverlap(gene);
        support.coCited = this.coCitation(gene, anchorOf(name), candidate.citations);
        support.location = places.length > 0 ? locationAgreement(this.dictionary.band(gene), places) : 0;
        keepMost(name.mostSupport, support);
      }
    }
    for (const name of names) if (anchorOf(name) >= 0) this.anchors[anchorOf(name)] = 0;
    countRelatives(names);
  }

  private contextWordOf(lower: string): number {
    return lower.length < 4
      ? -1
      : this.dictionary.statistics.wordId(lower.length < 6 ? stem(lower) : stemOfWord(lower));
  }

  private markWords({ types, vocabulary }: Tokens): void {
    const rows = this.types.of(vocabulary);
    const { terms, words } = this;
    terms.clear();
    words.clear();
    for (let t = 0; t < types.length; t++) {
      const at = types[t] * TYPE_WIDTH;
      words.add(rows[at]);
      for (let i = 1; i < TYPE_WIDTH; i++) terms.add(rows[at + i]);
    }
  }

  private weighPartner({ partner }: Name, gene: number, support: Support): void {
    if (!partner) return;
    const { score, coverage } = this.reader.compare(partner.reading, gene);
    const route = partner.reading.candidates.find((candidate) => candidate.gene === gene)?.route ?? ROUTE.near;
    support.partnerKey = route <= ROUTE.variant ? 2 : route <= ROUTE.remembered ? 1 : 0;
    support.partnerScore = support.partnerKey > 0 ? 1 : score;
    support.partnerCoverage = support.partnerKey > 0 ? 1 : coverage;
  }

  /** Only names that are spelled out count, and not the one that the mention matched. */
  private fullNameCoverage(gene: number, matched: number): number {
    const { vectors, vectorStarts, rarities } = this.index;
    const { nameStarts } = this.dictionary;
    let best = 0;
    for (let name = nameStarts[gene]; name < nameStarts[gene + 1]; name++) {
      if (name === matched || !this.dictionary.isSpelledOut(name)) continue;
      let found = 0;
      let total = 2;
      for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
        const token = vectors[at] >>> COUNT_BITS;
        total += rarities[token];
        if (this.terms.has(token)) found += rarities[token];
      }
      best = Math.max(best, found / total);
    }
    return best;
  }

  private contextOverlap(gene: number): number {
    const { wordStarts, geneWords } = this.dictionary.statistics;
    let found = 0;
    for (let at = wordStarts[gene]; at < wordStarts[gene + 1]; at++) if (this.words.has(geneWords[at])) found++;
    return found / Math.sqrt(10 + wordStarts[gene + 1] - wordStarts[gene]);
  }

  /** The share of the gene's papers that are also about the document's sure genes, other than the name's own. */
  private coCitation(gene: number, ownAnchor: number, citations: number): number {
    const { partnerStarts, partners, sharedPapers } = this.dictionary.statistics;
    let shared = 0;
    for (let at = partnerStarts[gene]; at < partnerStarts[gene + 1]; at++) {
      if (partners[at] !== ownAnchor) shared += this.anchors[partners[at]] * sharedPapers[at];
    }
    return shared / (5 + citations);
  }
}

/** The gene that a name most plainly means, or -1. */
function anchorOf({ reading: { candidates } }: Name): number {
  return candidates.length > 0 && candidates[0].route <= ROUTE.reordered ? candidates[0].gene : -1;
}

/** A name that holds the other, as "p53 protein" holds "p53", is no second witness. */
function otherNames({ reading: { key } }: Name, names: readonly Name[]): number {
  let sum = 0;
  for (const { reading, best } of names.slice(0, 20)) {
    if (!reading.key.includes(key) && !key.includes(reading.key)) sum += likelihood(best);
  }
  return sum;
}

function keepMost(most: Support, support: Support): void {
  most.partnerScore = Math.max(most.partnerScore, support.partnerScore);
  most.otherNames = Math.max(most.otherNames, support.otherNames);
  most.fullName = Math.max(most.fullName, support.fullName);
  most.contextWords = Math.max(most.contextWords, support.contextWords);
  most.coCited = Math.max(most.coCited, support.coCited);
  most.location = Math.max(most.location, support.location);
}

function findPlaces(text: string): Place[] {
  const places: Place[] = [];
  if (!/chromosom|\d[pq]\d|X[pq]\d/.test(text)) return places;
  for (const [, whole, chromosome, band] of text.matchAll(PLACE)) {
    if (places.push({ chromosome: whole ?? chromosome, band: band ?? '' }) === MAX_PLACES) break;
  }
  return places;
}

function locationAgreement(band: string, places: readonly Place[]): number {
  const chromosome = /^(?:\d+|X|Y)/.exec(band)?.[0];
  if (!chromosome) return 0;
  const near = places.filter((place) => place.chromosome === chromosome);
  if (near.length === 0) return -1;
  return near.some((place) => place.band !== '' && band.startsWith(chromosome + place.band.slice(0, 2))) ? 2 : 1;
}

function countRelatives(names: readonly Name[]): void {
  const keysByStem = new Map<string, Set<string>>();
  const stems = names.map(({ reading: { key }, best }) => {
    const stem = LAST_SPECIFIER.test(key) ? key.replace(LAST_SPECIFIER, '') : key.slice(0, -1);
    if (likelihood(best) > 0.3) keysByStem.set(stem, (keysByStem.get(stem) ?? new Set()).add(key));
    return stem;
  });
  names.forEach((name, i) => {
    const siblings = keysByStem.get(stems[i]);
    name.extensions = keysByStem.get(name.reading.key)?.size ?? 0;
    name.siblings = siblings ? siblings.size - Number(siblings.has(name.reading.key)) : 0;
  });
}
