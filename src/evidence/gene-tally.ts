import { BagTally } from './bag-tally.js';
import type { Levels } from './levels.js';

const SHOWN = 5;
const STRINGS_KEPT = 24;

export interface MentionCount {
  text: string;
  /** Exact for a gene with up to 24 different strings. Otherwise too low by at most 4% of all the gene's counts. */
  abstracts: number;
}

export interface Support {
  /** The PMID, or the document's ID where it has none. */
  id: string;
  confidence: number;
}

/** Orders PMIDs and gene IDs as numbers. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** A gene's bag, with the evidence that a reader wants to see beside it. */
export class GeneTally extends BagTally {
  /** Most confident first, and among equals the highest ID, which in PubMed is the newest. */
  readonly supports: Support[] = [];
  private readonly texts: string[] = [];
  private readonly textCounts: number[] = [];

  constructor(
    readonly symbol: string,
    levels: Levels,
  ) {
    super(levels);
  }

  addSupport(id: string, confidence: number): void {
    const { supports } = this;
    let place = supports.length;
    while (place > 0 && (confidence - supports[place - 1].confidence || compareIds(id, supports[place - 1].id)) > 0) {
      place--;
    }
    if (place === SHOWN) return;
    supports.splice(place, 0, { id, confidence });
    if (supports.length > SHOWN) supports.pop();
  }

  /** Misra and Gries's frequent items: a string that finds no room cancels one count of every string kept. */
  addString(text: string): void {
    const { texts, textCounts } = this;
    let slot = texts.indexOf(text);
    if (slot < 0) slot = texts.length < STRINGS_KEPT ? texts.length : textCounts.indexOf(0);
    if (slot < 0) {
      for (let other = 0; other < STRINGS_KEPT; other++) textCounts[other]--;
      return;
    }
    texts[slot] = text;
    textCounts[slot] = (textCounts[slot] ?? 0) + 1;
  }

  /** A string whose count was cancelled has still been seen once. */
  commonestStrings(): MentionCount[] {
    return this.texts
      .map((text, slot) => ({ text, abstracts: Math.max(this.textCounts[slot], 1) }))
      .sort((a, b) => b.abstracts - a.abstracts || (a.text < b.text ? -1 : 1))
      .slice(0, SHOWN);
  }
}
