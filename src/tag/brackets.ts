import type { Tokens } from '../text/tokens.js';

export interface TokenRange {
  first: number;
  /** Inclusive. */
  last: number;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

function hasBracket({ text, starts }: Tokens, { first, last }: TokenRange): boolean {
  for (let token = first; token <= last; token++) {
    const code = text.charCodeAt(starts[token]);
    if (code === 40 || code === 41 || code === 91 || code === 93) return true;
  }
  return false;
}

/** Takes in the missing bracket where it is the very next token, and gives nothing for a range that stays unbalanced. */
export function balanceBrackets(tokens: Tokens, range: TokenRange): TokenRange | undefined {
  return hasBracket(tokens, range) ? withPartners(tokens, range) : range;
}

function withPartners({ text, starts, count }: Tokens, { first, last }: TokenRange): TokenRange | undefined {
  const markAt = (token: number): string => (token >= 0 && token < count ? text[starts[token]] : '');
  const expected: string[] = [];
  let from = first;
  for (let token = first; token <= last; token++) {
    const mark = markAt(token);
    if (mark === '(' || mark === '[') expected.push(CLOSERS[mark]);
    else if (mark === ')' || mark === ']') {
      if (expected.length === 0 && CLOSERS[markAt(from - 1)] === mark) from--;
      else if (expected.pop() !== mark) return undefined;
    }
  }
  let to = last;
  while (expected.length > 0) if (markAt(++to) !== expected.pop()) return undefined;
  return { first: from, last: to };
}
