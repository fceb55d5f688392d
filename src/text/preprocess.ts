/** Kuo et al.'s preprocessing for TFIDF. Their list of steps is open-ended; the rest won in cross-validation. */
import { keyOfPieces, namePieces } from './keys.js';

/** What the gene mention corpus takes into a mention, as in "human SRY gene", though it names no other gene. */
const GENERIC_WORDS = new Set(
  (
    'the of and human recombinant wild mutant gene genes locus promoter protein proteins precursor product products ' +
    'mrna mrnas cdna cdnas transcript transcripts'
  ).split(' '),
);

/** A short symbol is one token: apart, its number weighs so little that PTS1 would match PTS. */
const MOST_SYMBOL_PIECES = 3;
const LONGEST_SYMBOL = 8;

/** Without parenthesized strings, generic words and the h of hTERT; Greek letters and Roman numerals are folded. */
export function preprocessedTokens(name: string): string[] {
  const bare = name.replace(/\([^()]*\)/g, ' ').replace(/\bh(?=[A-Z])/g, '');
  const pieces = namePieces(bare).filter((piece) => !GENERIC_WORDS.has(piece));
  const isSymbol = pieces.length > 1 && pieces.length <= MOST_SYMBOL_PIECES && pieces.join('').length <= LONGEST_SYMBOL;
  return isSymbol ? [keyOfPieces(pieces)] : pieces;
}
