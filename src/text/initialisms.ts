import { isDigit, isFiller, keyOfPieces, namePieces, withoutAsides } from './keys.js';

const SPELLED_WORD = /(?:^|[- ])[A-Za-z][a-z]{4}/;
/** Spelled-out words become initials; symbols, numbers and Greek letters stay whole. */
const ORDINARY_WORD = /^[A-Za-z][a-z]{2,}$/;

/** The keys of symbols that a spelled-out name could have: "TGF-beta type I receptor" gives tgfb1r and tgfbr1. */
export function initialisms(name: string, leastLength: number = 3): string[] {
  if (!/[- ]/.test(name) || !SPELLED_WORD.test(name)) return [];
  const parts = withoutAsides(name)
    .split(/[^A-Za-z0-9]+/)
    .flatMap((word, i) =>
      namePieces(word, i > 0).map((piece) => ({
        letters: ORDINARY_WORD.test(word) || isFiller(piece) ? piece[0] : piece,
        filler: isFiller(piece),
        optional: isFiller(piece) && piece !== 'protein',
      })),
    );
  const keys = [parts.filter(({ optional }) => !optional), parts.filter(({ filler }) => !filler)].flatMap((kept) => {
    const letters = kept.map((part) => part.letters);
    const isNumber = (piece: string): boolean => isDigit(piece.charCodeAt(0));
    return [
      keyOfPieces(letters),
      keyOfPieces([...letters.filter((piece) => !isNumber(piece)), ...letters.filter(isNumber)]),
    ];
  });
  return [...new Set(keys)].filter((key) => key.length >= leastLength);
}
