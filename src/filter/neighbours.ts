/** What the words beside a name meant in training: "Src homology" and "CD4+" seldom name a gene. */
import { type Memory, NO_RECORD } from '../match/memory.js';
import type { TokenRange } from '../tag/brackets.js';
import type { Tokens } from '../text/tokens.js';
import type { Name } from './name.js';
import { share } from './string-features.js';

/** Keys into the memory. No name key has their marks. */
export function neighbourKeys(
  { first, last }: TokenRange,
  { types, count, vocabulary }: Tokens,
): Record<keyof Name['neighbours'], string> {
  const wordAt = (token: number): string => (token >= 0 && token < count ? vocabulary.words[types[token]] : '');
  const beside = (token: number, step: number): string =>
    wordAt(token) === '-' ? `-${wordAt(token + step)}` : wordAt(token);
  return {
    before: `<${beside(first - 1, -1)}`,
    last: `$${last > first ? wordAt(last) : ''}`,
    after: `>${beside(last + 1, 1)}`,
  };
}

export function recallNeighbours(names: readonly Name[], tokens: Tokens, memory: Memory): void {
  const shareOf = (key: string): number => {
    const { asGene, seen } = memory.get(key) ?? NO_RECORD;
    return share(asGene + 1, seen + 2);
  };
  for (const name of names) {
    if (name.choices.length === 0) continue;
    const { before, last, after } = neighbourKeys(name.best, tokens);
    name.neighbours = { before: shareOf(before), last: shareOf(last), after: shareOf(after) };
  }
}
