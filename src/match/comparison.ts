/** How a mention compares with one gene's names. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { StringTable } from '../dictionary/string-table.js';
import {
  COUNT_BITS,
  COUNT_WEIGHTS,
  MAX_COUNT,
  signatureBit,
  type TermVector,
  type TokenIndex,
} from '../dictionary/token-index.js';
import { isWordChar } from '../text/tokens.js';

export interface GeneComparison {
  /** The gene's best name, and its TFIDF score. */
  name: number;
  score: number;
  /** The share of the mention's weight that stands in any of the gene's names. */
  coverage: number;
}

export function compareWithGene(
  { tokens, weights, signature }: TermVector,
  gene: number,
  { nameStarts }: Dictionary,
  { vectors, vectorStarts, rarities, inverseNorms }: TokenIndex,
): GeneComparison {
  let best = nameStarts[gene];
  let score = 0;
  let coverage = 0;
  const covered: number[] = [];
  for (let name = best, at = vectorStarts[name]; name < nameStarts[gene + 1]; name++) {
    let sum = 0;
    for (const end = vectorStarts[name + 1]; at < end; at++) {
      const token = vectors[at] >>> COUNT_BITS;
      for (let term = 0; (signature & signatureBit(token)) !== 0 && term < tokens.length; term++) {
        if (tokens[term] !== token) continue;
        sum += weights[term] * COUNT_WEIGHTS[vectors[at] & MAX_COUNT] * rarities[token];
        if (covered.includes(term)) continue;
        coverage += weights[term] * weights[term];
        covered.push(term);
      }
    }
    if (sum > 0 && sum * inverseNorms[name] > score) {
      score = sum * inverseNorms[name];
      best = name;
    }
  }
  return { name: best, score, coverage };
}

export interface Spelling {
  /** 3 for the same string, 2 for the same but for marks and spaces, 1 where both or neither have capitals inside, else 0. */
  caseAgreement: number;
  sameLetters: boolean;
}

function isCapital(code: number): boolean {
  return code >= 65 && code <= 90;
}

/** Reads the name's bytes where they lie, since decoding them would take longer than all the rest. */
export function compareSpelling(mention: string, names: StringTable, name: number): Spelling {
  if (names.isAscii(name, mention)) return { caseAgreement: 3, sameLetters: true };
  const { bytes, starts } = names;
  const end = starts[name + 1];
  let differing = 0;
  let at = starts[name];
  let mentionHasCapitals = false;
  for (let i = 0; i < mention.length; i++) {
    const code = mention.charCodeAt(i);
    mentionHasCapitals ||= i > 0 && isCapital(code);
    if (!isWordChar(code)) continue;
    while (at < end && !isWordChar(bytes[at])) at++;
    differing |= at < end ? code ^ bytes[at++] : 1;
  }
  while (at < end) if (isWordChar(bytes[at++])) differing |= 1;
  if (differing === 0) return { caseAgreement: 2, sameLetters: true };
  let nameHasCapitals = false;
  for (at = starts[name] + 1; at < end; at++) nameHasCapitals ||= isCapital(bytes[at]);
  // The two cases of a letter differ in this bit alone.
  return { caseAgreement: Number(mentionHasCapitals === nameHasCapitals), sameLetters: differing === 32 };
}
