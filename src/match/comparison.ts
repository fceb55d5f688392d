/** How a mention's terms compare with one gene's names. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { COUNT_BITS, COUNT_WEIGHTS, MAX_COUNT, type TokenIndex } from '../dictionary/token-index.js';
import { isDigit, isSpecifier } from '../text/keys.js';

/** Terms that make a name another gene's: the receptor is not its ligand. */
const MODIFIERS = new Set(
  'r receptor ligand inhibitor like bind associ interact relat activ regul antisens pseudogen kinas substrat convert induc antagonist'.split(
    ' ',
  ),
);

export interface GeneComparison {
  /** The gene's best name, and its TFIDF score. */
  name: number;
  score: number;
  /** The share of the mention's weight that stands in any of the gene's names. */
  coverage: number;
}

export interface TermVector {
  tokens: number[];
  /** Of length 1, unseen terms included. */
  weights: number[];
}

export function compareWithGene(
  { tokens, weights }: TermVector,
  gene: number,
  dictionary: Dictionary,
  index: TokenIndex,
): GeneComparison {
  const { vectors, vectorStarts, rarities, inverseNorms } = index;
  const best = { name: dictionary.nameStarts[gene], score: 0, coverage: 0 };
  let covered = 0;
  for (let name = dictionary.nameStarts[gene]; name < dictionary.nameStarts[gene + 1]; name++) {
    let sum = 0;
    for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
      const term = tokens.indexOf(vectors[at] >>> COUNT_BITS);
      if (term < 0) continue;
      sum += weights[term] * COUNT_WEIGHTS[vectors[at] & MAX_COUNT] * rarities[tokens[term]];
      if ((covered & (1 << term)) === 0) best.coverage += weights[term] ** 2;
      covered |= 1 << term;
    }
    if (sum * inverseNorms[name] > best.score) {
      best.score = sum * inverseNorms[name];
      best.name = name;
    }
  }
  return best;
}

export interface TermDifferences {
  /** Numbers and single letters. */
  extraSpecifiers: number;
  missingSpecifiers: number;
  /** Whether the name lacks only a 1 or an A, as the first member of a family often does. */
  missesFirst: boolean;
  extraWords: number;
  missingWords: number;
  modifiers: number;
  numbersAgree: boolean;
}

export const NO_DIFFERENCES: TermDifferences = {
  extraSpecifiers: 0,
  missingSpecifiers: 0,
  missesFirst: false,
  extraWords: 0,
  missingWords: 0,
  modifiers: 0,
  numbersAgree: true,
};

/** Words that differ only in a short ending, as pancreas and pancreatic do. Numbers and letters never match softly. */
function shareRoot(a: string, b: string): boolean {
  const root = Math.max(5, a.length - 3, b.length - 3);
  return a.length >= root && !isDigit(a.charCodeAt(0)) && b.startsWith(a.slice(0, root));
}

/** Extra terms are the mention's alone, and missing ones the name's alone. */
export function termDifferences(mention: readonly string[], name: readonly string[]): TermDifferences {
  const missing = [...name];
  const unmatched = (terms: readonly string[], alike: (a: string, b: string) => boolean): string[] =>
    terms.filter((term) => {
      const found = missing.findIndex((other) => alike(term, other));
      if (found >= 0) missing.splice(found, 1);
      return found < 0;
    });
  const extra = unmatched(
    unmatched(mention, (a, b) => a === b),
    shareRoot,
  );
  const numbers = (terms: readonly string[]): string => terms.filter((term) => isDigit(term.charCodeAt(0))).join();
  const extraSpecifiers = extra.filter(isSpecifier).length;
  const missingSpecifiers = missing.filter(isSpecifier);
  return {
    extraSpecifiers,
    missingSpecifiers: missingSpecifiers.length,
    missesFirst: missingSpecifiers.length === 1 && '1a'.includes(missingSpecifiers[0]),
    extraWords: extra.length - extraSpecifiers,
    missingWords: missing.length - missingSpecifiers.length,
    modifiers: [...extra, ...missing].filter((term) => MODIFIERS.has(term)).length,
    numbersAgree: numbers(mention) === numbers(name),
  };
}

export interface Spelling {
  /** 3 for the same string, 2 for the same but for marks and spaces, 1 where both or neither have capitals inside, else 0. */
  caseAgreement: number;
  sameLetters: boolean;
}

export function compareSpelling(mention: string, name: string): Spelling {
  if (mention === name) return { caseAgreement: 3, sameLetters: true };
  const a = mention.replace(/[^A-Za-z0-9]/g, '');
  const b = name.replace(/[^A-Za-z0-9]/g, '');
  if (a === b) return { caseAgreement: 2, sameLetters: true };
  return {
    caseAgreement: Number(/.[A-Z]/.test(mention) === /.[A-Z]/.test(name)),
    sameLetters: a.toLowerCase() === b.toLowerCase(),
  };
}
