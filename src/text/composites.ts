/** Lists and ranges that name several genes at once: ERK1/2, MMP-2 and -9, AKR1C1-AKR1C4, alpha- and beta-catenin. */
import type { Span } from './span.js';

const MAX_PARTS = 12;
const MAX_COMPOSITE_LENGTH = 120;

const GREEK = 'alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|iota|eta|mu';
const LETTERS = `(?:${GREEK}|[IVX]{2,4}|[A-Za-z])`;
/** What tells one member from the next: 2, 2C19, D1, beta2, III. */
const ITEM = `(?:\\d{1,3}(?:${LETTERS}\\d{0,2})?|${LETTERS}(?:\\d{1,2}[A-Za-z]?)?)(?![A-Za-z0-9])`;
const JOINT = '(?:-?,? (?:and/or|and|or|&) |-?, ?|-?/)';
const RANGE_JOINT = '(?: ?-{1,2} ?| to -?| through -?)';
const NEXT_ITEM = `${JOINT}(?:-|type )?(${ITEM})`;
const NO_QUANTITY = '(?![.,]\\d| ?%| (?:h|hours?|days?|min|weeks?|months?|years?|[mnu]?[Mgl])\\b|-fold)';

const LIST_TAIL = new RegExp(`(?:${JOINT}(?:-|type )?(?!a )${ITEM}${NO_QUANTITY}){1,${MAX_PARTS}}`, 'y');
const RANGE_TAIL = new RegExp(
  `${RANGE_JOINT}([A-Za-z][A-Za-z0-9-]{0,12}?)?(\\d{1,2})(?![A-Za-z0-9])${NO_QUANTITY}`,
  'y',
);
const TAILS = [LIST_TAIL, RANGE_TAIL];
/** Spares most names the two large patterns: a joint, and no ordinary word after it. */
const MAY_GO_ON = new RegExp(
  `(?:[-,/]| (?:[-&]|and|or |to |through ))(?! ?(?!${GREEK}|type |and|or )[a-z]{3}(?![A-Za-z-]*\\d))`,
  'y',
);
const LIST_HEAD = new RegExp(`(?<![A-Za-z0-9-])(?:(?:type )?${ITEM}${JOINT}){1,4}$`);
const STARTS_WITH_ITEM = new RegExp(`^(?:type )?${ITEM}[- ][A-Za-z]`);
const LIST = new RegExp(`(?:${NEXT_ITEM})+`);
const RANGE = new RegExp(`^(.*[A-Za-z][- ]?)(\\d{1,2})${RANGE_JOINT}(?:\\1)?(\\d{1,2})((?: [a-z]+)?)$`);
const ITEMS = new RegExp(NEXT_ITEM, 'g');
const MAY_BE_RANGE = /\d(?: ?-| to | through ).*\d/;
const MAY_BE_LIST = /[/,&]| (?:and|or) /;
const PIECE = new RegExp(`\\d+|${GREEK}|[IVX]{2,4}$|[A-Za-z]`, 'g');

interface Piece {
  kind: 'number' | 'greek' | 'letter';
  start: number;
}

function piecesOf(text: string): Piece[] {
  return [...text.matchAll(PIECE)].map(({ 0: piece, index }) => ({
    kind: piece[0] <= '9' ? 'number' : piece.length > 1 && piece[0] >= 'a' ? 'greek' : 'letter',
    start: index,
  }));
}

function singular(text: string): string {
  return text.replace(/(?<=[A-Za-z]{2}[^sui\W\d])s(?=[- ]|$)/g, '');
}

/** Puts `item` in the place of the like pieces at the end of `first`: CYP2C9 and 2C19, CDKN2A and B, IL-1beta and 6. */
function substitute(first: string, item: string): string | undefined {
  const ending = piecesOf(first).slice(-3);
  const pieces = piecesOf(item);
  for (let shared = Math.min(pieces.length, ending.length); shared > 0; shared--) {
    const tail = ending.slice(-shared);
    if (!tail.every(({ kind }, i) => kind === pieces[i].kind)) continue;
    // The last letter of an ordinary word is no specifier.
    if (tail[0].kind === 'letter' && /^[A-Za-z][a-z]/.test(first.slice(Math.max(0, tail[0].start - 1)))) continue;
    return first.slice(0, tail[0].start) + item;
  }
  const before = ending.at(-2);
  return before?.kind === 'number' && pieces[0].kind === 'number' ? first.slice(0, before.start) + item : undefined;
}

function splitRange(text: string): string[] {
  const [, stem, from, to, head] = RANGE.exec(text) ?? [];
  const count = Number(to) - Number(from) + 1;
  // p70-75 gives a range of sizes, not six genes.
  if (!(count >= 2 && count <= MAX_PARTS) || /^g?p$/.test(stem)) return [];
  return Array.from({ length: count }, (_, i) => singular(`${stem}${Number(from) + i}${head}`));
}

function splitList(text: string): string[] {
  const list = LIST.exec(text);
  if (!list || list.index === 0) return [];
  const first = text.slice(0, list.index);
  const head = text.slice(list.index + list[0].length);
  const items = [...list[0].matchAll(ITEMS)].map((item) => item[1]);
  const parts = items.map((item) => substitute(first, item));
  if (parts.includes(undefined) || parts.length >= MAX_PARTS || (first + head).length < 3) return [];
  // The Greek letter of HIF-1/2alpha belongs to both.
  const shared = /\d$/.test(first) && list[0][0] === '/' ? (/\d([a-z]{2,})$/.exec(list[0])?.[1] ?? '') : '';
  return [first + shared, ...parts].map((part) => singular(part + head));
}

/** The names that a list or range stands for, or none when the text is neither. */
export function splitComposite(text: string): string[] {
  if (text.length > MAX_COMPOSITE_LENGTH) return [];
  const range = MAY_BE_RANGE.test(text) ? splitRange(text) : [];
  return range.length > 0 || !MAY_BE_LIST.test(text) ? range : splitList(text);
}

/** Widens a name over the rest of a list or range that it starts or ends. */
export function widenToComposite(text: string, { start, end }: Span): Span {
  MAY_GO_ON.lastIndex = end;
  for (const tail of MAY_GO_ON.test(text) ? TAILS : []) {
    tail.lastIndex = end;
    if (tail.test(text)) return { start, end: tail.lastIndex };
  }
  const mayEndList = text[start - 1] === '/' || text.startsWith('and ', start - 4) || text.startsWith('or ', start - 3);
  if (!mayEndList || !STARTS_WITH_ITEM.test(text.slice(start, end))) return { start, end };
  return { start: start - (LIST_HEAD.exec(text.slice(Math.max(0, start - 40), start))?.[0].length ?? 0), end };
}
