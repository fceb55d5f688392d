import type { Dictionary } from '../dictionary/dictionary.js';
import { toAscii } from '../text/fold.js';
import type { Match } from './matcher.js';

export const TIE_RULES = ['discard', 'substring'] as const;
export type TieRule = (typeof TIE_RULES)[number];

export function tiedForFirst(top: readonly Match[]): Match[] {
  return top.filter(({ score }) => score === top[0].score);
}

function occurrences(mention: string, gene: number, dictionary: Dictionary): number {
  const wanted = mention.toLowerCase();
  const names = dictionary.namesOf(gene).map((name) => toAscii(dictionary.names.at(name)).toLowerCase());
  return names.reduce((sum, name) => sum + name.split(wanted).length - 1, 0);
}

/** The match that wins under Kuo et al.'s tie rules, or nothing when the tie stands. */
export function settleTie(
  mention: string,
  top: readonly Match[],
  rule: TieRule,
  dictionary: Dictionary,
): Match | undefined {
  const tied = tiedForFirst(top);
  if (tied.length <= 1) return tied[0];
  if (rule === 'discard') return undefined;
  const counts = tied.map(({ gene }) => occurrences(mention, gene, dictionary));
  const most = Math.max(...counts);
  return counts.indexOf(most) === counts.lastIndexOf(most) ? tied[counts.indexOf(most)] : undefined;
}
