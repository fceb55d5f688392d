import { isDigit, isFiller, keyOfPieces, namePieces, withoutAsides } from './keys.js';

const SPELLED_WORD = /(?:^|[- ])[A-Za-z][a-z]{4}/;
/** Spelled-out words become initials; symbols, numbers and Greek letters stay whole. */
const ORDINARY_WORD = /^[A-Za-z][a-z]{2,}$/;

function isNumber(piece: string): boolean {
  return isDigit(piece.charCodeAt(0));
}

/** The keys of symbols that a spelled-out name could have: "TGF-beta type I receptor" gives tgfb1r and tgfbr1. */
export function initialisms(name: string, leastLength: number = 3): string[] {
  if (!/[- ]/.test(name) || !SPELLED_WORD.test(name)) return [];
  // With and without the p of "protein", and with the numbers where they stand or at the end.
  const forms: string[][] = [[], []];
  const words = withoutAsides(name).split(/[^A-Za-z0-9]+/);
  for (let i = 0; i < words.length; i++) {
    const isOrdinary = ORDINARY_WORD.test(words[i]);
    for (const piece of namePieces(words[i], i > 0)) {
      if (piece === 'protein') forms[0].push('p');
      else if (!isFiller(piece)) for (const form of forms) form.push(isOrdinary ? piece[0] : piece);
    }
  }
  const keys: string[] = [];
  for (const form of forms[0].length > forms[1].length ? forms : [forms[0]]) {
    const numbers = form.filter(isNumber);
    const orders = numbers.length > 0 ? [form, form.filter((piece) => !isNumber(piece)).concat(numbers)] : [form];
    for (const order of orders) {
      const key = keyOfPieces(order);
      if (key.length >= leastLength && !keys.includes(key)) keys.push(key);
    }
  }
  return keys;
}
