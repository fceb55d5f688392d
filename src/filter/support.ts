/** Weighs what a whole document says for each candidate gene. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { COUNT_BITS, type TokenIndex } from '../dictionary/token-index.js';
import type { Reader } from '../match/reader.js';
import { ROUTE } from '../match/reading.js';
import { likelihood } from '../tag/proposals.js';
import { isDigit, isFiller } from '../text/keys.js';
import { stem } from '../text/stem.js';
import type { Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import type { Name, Support } from './name.js';
import { findPlaces, locationAgreement, startsPlace } from './places.js';

/** A word type's row: its context word, its first terms or -1, and whether it starts a place on a chromosome. */
const TYPE_WIDTH = 4;
const STARTS_PLACE = 3;
/** How sure a gene is, is kept in a byte, so that the table of all genes stays in the processor's cache. */
const ANCHOR_STEPS = 255;
const MAX_WITNESSES = 20;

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

  /** 1 or 0, so that sums need no branch. */
  count(id: number): number {
    return +(this.stamps[id + 1] === this.stamp);
  }
}

export class SupportFinder {
  private readonly dictionary: Dictionary;
  private readonly index: TokenIndex;
  private readonly terms: Marks;
  private readonly words: Marks;
  /** For each gene, how sure the document's plainest names make it. Zero between documents. */
  private readonly anchors: Uint8Array;
  private readonly types = new TypeTable(TYPE_WIDTH, (word, rows, at) => {
    const { lower, pieces } = word;
    rows[at] = lower.length < 4 ? -1 : this.dictionary.statistics.wordId(lower.length < 6 ? stem(lower) : word.stem);
    let term = 1;
    for (const piece of pieces)
      if (term < STARTS_PLACE && !isFiller(piece)) rows[at + term++] = this.index.find(word.stemOf(piece));
    while (term < STARTS_PLACE) rows[at + term++] = -1;
    rows[at + STARTS_PLACE] = Number(startsPlace(word.text));
  });

  constructor(private readonly reader: Reader) {
    this.dictionary = reader.dictionary;
    this.index = this.dictionary.tokenIndex('terms');
    this.terms = new Marks(this.index.rarities.length);
    this.words = new Marks(this.dictionary.statistics.words.length);
    this.anchors = new Uint8Array(this.dictionary.geneCount);
  }

  /** Fills in every choice's support, and each name's relatives. */
  weigh(names: readonly Name[], tokens: Tokens): void {
    countRelatives(names);
    if (names.every(({ choices }) => choices.length === 0)) return;
    const places = this.markWords(tokens) ? findPlaces(tokens) : [];
    const namesOfGene = new Map<number, Name[]>();
    for (const name of names) {
      for (const { gene, route, score } of name.reading.candidates) {
        if (route > ROUTE.remembered && score < 0.8) continue;
        const others = namesOfGene.get(gene);
        if (others) others.push(name);
        else namesOfGene.set(gene, [name]);
      }
      const anchor = anchorOf(name);
      if (anchor >= 0) this.anchors[anchor] = Math.max(this.anchors[anchor], ANCHOR_STEPS * name.best.gene);
    }
    for (const name of names) {
      for (const { candidate, support } of name.choices) {
        const { gene } = candidate;
        this.weighPartner(name, gene, support);
        support.otherNames = otherNames(name, namesOfGene.get(gene));
        support.fullName = this.fullNameCoverage(gene, candidate.name);
        support.contextWords = this.contextOverlap(gene);
        support.coCited = this.coCitation(gene, anchorOf(name), candidate.citations);
        support.location = places.length > 0 ? locationAgreement(this.dictionary.band(gene), places) : 0;
      }
    }
    for (const name of names) if (anchorOf(name) >= 0) this.anchors[anchorOf(name)] = 0;
  }

  /** Returns whether the text may give a place on a chromosome. */
  private markWords({ types, count, vocabulary }: Tokens): boolean {
    const rows = this.types.of(vocabulary);
    const { terms, words } = this;
    terms.clear();
    words.clear();
    let hasPlace = 0;
    for (let t = 0; t < count; t++) {
      const at = types[t] * TYPE_WIDTH;
      words.add(rows[at]);
      terms.add(rows[at + 1]);
      terms.add(rows[at + 2]);
      hasPlace |= rows[at + STARTS_PLACE];
    }
    return hasPlace !== 0;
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
        found += this.terms.count(token) * rarities[token];
      }
      best = Math.max(best, found / total);
    }
    return best;
  }

  private contextOverlap(gene: number): number {
    const { wordStarts, geneWords } = this.dictionary.statistics;
    let found = 0;
    const { words } = this;
    for (let at = wordStarts[gene], end = wordStarts[gene + 1]; at < end; at++) found += words.count(geneWords[at]);
    return found / Math.sqrt(10 + wordStarts[gene + 1] - wordStarts[gene]);
  }

  /** The share of the gene's papers that are also about the document's sure genes, other than the name's own. */
  private coCitation(gene: number, ownAnchor: number, citations: number): number {
    const { partnerStarts, partners, sharedPapers } = this.dictionary.statistics;
    const { anchors } = this;
    let shared = 0;
    for (let at = partnerStarts[gene], end = partnerStarts[gene + 1]; at < end; at++) {
      const sureness = anchors[partners[at]];
      if (sureness > 0 && partners[at] !== ownAnchor) shared += sureness * sharedPapers[at];
    }
    return shared / ANCHOR_STEPS / (5 + citations);
  }
}

/** The gene that a name most plainly means, or -1. */
function anchorOf({ reading: { candidates } }: Name): number {
  return candidates.length > 0 && candidates[0].route <= ROUTE.reordered ? candidates[0].gene : -1;
}

/** A name that holds the other, as "p53 protein" holds "p53", is no second witness. */
function otherNames(name: Name, names: readonly Name[] = []): number {
  let sum = 0;
  for (let i = 0; i < names.length && i < MAX_WITNESSES; i++) {
    if (names[i] === name) continue;
    const { key } = names[i].reading;
    if (!key.includes(name.reading.key) && !name.reading.key.includes(key)) sum += likelihood(names[i].best);
  }
  return sum;
}

/** Without its last number, or else its last letter. */
function stemOfKey(key: string): string {
  let end = key.length;
  while (end > 0 && isDigit(key.charCodeAt(end - 1))) end--;
  return key.slice(0, Math.min(end, key.length - 1));
}

function countRelatives(names: readonly Name[]): void {
  const keysByStem = new Map<string, string[]>();
  const stems: string[] = [];
  for (const { reading, best } of names) {
    const stem = stemOfKey(reading.key);
    stems.push(stem);
    if (likelihood(best) <= 0.3) continue;
    const keys = keysByStem.get(stem);
    if (!keys) keysByStem.set(stem, [reading.key]);
    else if (keys.length < MAX_WITNESSES && !keys.includes(reading.key)) keys.push(reading.key);
  }
  for (let i = 0; i < names.length; i++) {
    const { key } = names[i].reading;
    const siblings = keysByStem.get(stems[i]);
    names[i].extensions = keysByStem.get(key)?.length ?? 0;
    names[i].siblings = siblings ? siblings.length - Number(siblings.includes(key)) : 0;
  }
}
