/** Abbreviations that a text defines, after Schwartz and Hearst (2003), in either order. */
import type { Span } from './span.js';
import { isWordChar } from './tokens.js';

export interface Definition {
  short: Span;
  long: Span;
}

const MAX_SHORT_LENGTH = 14;
const MAX_LONG_LENGTH = 120;
/** What stands in brackets, up to a comma or semicolon. */
const ASIDE = / [([]([A-Za-z0-9][^()[\];,\n]{1,100})(?=[)\];,])/g;
const STOP_WORD = /^(?:the|an?|and|or|of|in|to|with|for|by|that|is|was|were|are|as|at|on|from) /i;

function isShortForm(text: string): boolean {
  return text.length >= 2 && text.length <= MAX_SHORT_LENGTH && /[A-Z]|[a-z]\d/.test(text) && !/ .* |[=<>%]/.test(text);
}

/** Where the shortest ending of `long` starts that has the short form's letters in order, the first at a word's start. */
function spelledFrom(short: string, long: string): number {
  let at = long.length;
  for (let i = short.length - 1; i >= 0; i--) {
    do {
      at = at > 0 ? long.lastIndexOf(short[i], at - 1) : -1;
    } while (i === 0 && at > 0 && (isWordChar(long.charCodeAt(at - 1)) || STOP_WORD.test(long.slice(at, at + 5))));
    if (at < 0) return -1;
  }
  return at;
}

/** As `spelledFrom`, for initials in another order: "type 2 diabetes mellitus (DM2)". */
function initialsFrom(short: string, long: string): number {
  const words = [...long.matchAll(/[a-z]+|\d+/g)].slice(-short.length - 1);
  const missing = [...short];
  for (const word of words.reverse()) {
    const found = missing.indexOf(word[0][0]);
    if (found >= 0) missing.splice(found, 1);
    if (missing.length === 0) return word.index;
  }
  return -1;
}

function longFormStart(short: string, before: string): number {
  const letters = short.toLowerCase().replace(/[^a-z0-9]/g, '');
  const lower = before.toLowerCase();
  const mostWords = Math.min(letters.length + 5, 2 * letters.length);
  const fits = (start: number): boolean =>
    start >= 0 && before.length - start > short.length + 1 && before.slice(start).split(' ').length <= mostWords;
  for (const find of [spelledFrom, initialsFrom]) {
    const start = find(letters, lower);
    if (fits(start)) return before.lastIndexOf(' ', start) + 1;
  }
  // The number of "glycogen synthase kinase (GSK3)" is in the short form alone.
  const bare = letters.replace(/\d/g, '');
  const start = bare.length > 1 && bare !== letters ? spelledFrom(bare, lower) : -1;
  return fits(start) ? before.lastIndexOf(' ', start) + 1 : -1;
}

/** After the last mark before `end` that no long form reaches across. */
function clauseStart(text: string, end: number): number {
  const limit = Math.max(0, end - MAX_LONG_LENGTH);
  for (let at = end - 1, closed = false; at >= limit; at--) {
    const char = text[at];
    if (char === ';' || char === ':' || char === '\n') return at + 1;
    if (char === '.' && at + 1 < end && text[at + 1] === ' ') return at + 2;
    if ((char === '(' || char === '[') && !closed) return at + 1;
    if (char === '(' || char === '[' || char === ')' || char === ']') closed = char === ')' || char === ']';
  }
  return limit;
}

/** `isWanted` spares the search for short forms that could not be genes. */
export function findDefinitions(text: string, isWanted: (short: Span) => boolean = () => true): Definition[] {
  const definitions: Definition[] = [];
  for (const { 1: aside, index: end } of text.matchAll(ASIDE)) {
    const inside = { start: end + 2, end: end + 2 + aside.length };
    if (isShortForm(aside) && isWanted(inside)) {
      const before = text.slice(clauseStart(text, end), end);
      const start = longFormStart(aside, before);
      if (start >= 0) {
        definitions.push({ short: inside, long: { start: end - before.length + start, end } });
        continue;
      }
    }
    const lastWord = /[A-Za-z0-9][^ \n(/]*$/.exec(text.slice(Math.max(0, end - MAX_SHORT_LENGTH - 1), end))?.[0] ?? '';
    const outside = { start: end - lastWord.length, end };
    if (aside.length <= lastWord.length + 3 || !isShortForm(lastWord) || !isWanted(outside)) continue;
    const start = longFormStart(lastWord, aside);
    if (start >= 0)
      definitions.push({
        short: outside,
        long: { start: inside.start + (/^for /.test(aside) ? start : 0), end: inside.end },
      });
  }
  return definitions;
}
