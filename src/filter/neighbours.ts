/** What the words beside a name meant in training: "Src homology" and "CD4+" seldom name a gene. */
import { MEMORY_MARKS, type Recall } from '../match/memory.js';
import type { TokenRange } from '../tag/brackets.js';
import type { Tokens } from '../text/tokens.js';
import type { Name } from './name.js';
import { share } from './string-features.js';

export const SIDES = ['before', 'last', 'after'] as const;

function wordAt({ types, count, vocabulary }: Tokens, token: number): string {
  return token >= 0 && token < count ? vocabulary.words[types[token]] : '';
}

function wordBeyond(tokens: Tokens, token: number, step: number): string {
  const word = wordAt(tokens, token + step);
  return word === '-' ? `-${wordAt(tokens, token + 2 * step)}` : word;
}

export function neighbourWords({ first, last }: TokenRange, tokens: Tokens): Record<(typeof SIDES)[number], string> {
  return {
    before: wordBeyond(tokens, first, -1),
    last: last > first ? wordAt(tokens, last) : '',
    after: wordBeyond(tokens, last, 1),
  };
}

function shareOfGenes(recall: Recall, mark: string, word: string): number {
  const { asGene, seen } = recall.of(mark, word);
  return share(asGene + 1, seen + 2);
}

export function recallNeighbours(names: readonly Name[], tokens: Tokens, recall: Recall): void {
  for (const name of names) {
    if (name.choices.length === 0) continue;
    const { before, last, after } = neighbourWords(name.best, tokens);
    name.neighbours.before = shareOfGenes(recall, MEMORY_MARKS.before, before);
    name.neighbours.last = shareOfGenes(recall, MEMORY_MARKS.last, last);
    name.neighbours.after = shareOfGenes(recall, MEMORY_MARKS.after, after);
  }
}
