/** What a text's words, taken together, say about it. */
import { stemOfWord } from '../text/keys.js';
import type { Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';

/** A logistic regression on word stems. */
export interface WordWeights {
  intercept: number;
  /** In steps of `WORD_WEIGHT_STEP`. */
  byStem: Record<string, number>;
}

export const WORD_WEIGHT_STEP = 0.01;

export function wordStem(word: string): string {
  return stemOfWord(word.toLowerCase());
}

/** Keeps the sum of a text's word weights from growing with its length. */
export function wordingScale(distinctWords: number): number {
  return 1 / Math.sqrt(Math.max(1, distinctWords));
}

export class Wording {
  /** For each word type: its weight, and the last text that had it. */
  private readonly words: TypeTable;
  private text = 0;

  constructor(private readonly weights: WordWeights) {
    const byStem = new Map(Object.entries(weights.byStem));
    this.words = new TypeTable(2, ({ stem }, rows, at) => (rows[at] = byStem.get(stem) ?? 0));
  }

  logOdds({ types, vocabulary }: Tokens): number {
    const words = this.words.of(vocabulary);
    const text = ++this.text;
    let distinct = 0;
    let sum = 0;
    for (let t = 0; t < types.length; t++) {
      const at = 2 * types[t];
      if (words[at + 1] === text) continue;
      words[at + 1] = text;
      sum += words[at];
      distinct++;
    }
    return this.weights.intercept + sum * WORD_WEIGHT_STEP * wordingScale(distinct);
  }
}
