/** Kuo et al.'s preprocessing for TFIDF. Their list of steps is open-ended; the rest won in cross-validation. */
import { namePieces } from './keys.js';

/** What the gene mention corpus takes into a mention, as in "human SRY gene", though it names no other gene. */
const GENERIC_WORDS = new Set(
  (
    'the of and human recombinant wild mutant gene genes locus promoter protein proteins precursor product products ' +
    'mrna mrnas cdna cdnas transcript transcripts'
  ).split(' '),
);

/** Without parenthesized strings, generic words and the h of hTERT; Greek letters and Roman numerals are folded. */
export function preprocessedTokens(name: string): string[] {
  const bare = name.replace(/\([^()]*\)/g, ' ').replace(/\bh(?=[A-Z])/g, '');
  return namePieces(bare).filter((piece) => !GENERIC_WORDS.has(piece));
}
