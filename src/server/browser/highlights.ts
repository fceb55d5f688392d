import { fromCodePoints } from '../../formats/offsets.js';
import { reportedGenes } from '../../formats/reported.js';
import type { Mention, Result } from '../../formats/result.js';
import type { Span } from '../../text/span.js';
import type { PageDocument } from './corpus.js';

/** Mentions that overlap, such as the two of ERK1/2, share one highlight. */
export interface Highlight extends Span {
  /** Places in the result's mentions: the reported ones first, and then by confidence. */
  members: number[];
  /** Whether it has a mention of an accepted gene. */
  reported: boolean;
}

export function findHighlights(result: Result, showRejected: boolean): Highlight[] {
  const { mentions } = result;
  const reported = new Set<Mention>(reportedGenes(result).flatMap((gene) => gene.mentions));
  const highlights: Highlight[] = [];
  mentions.forEach((mention, place) => {
    if (!showRejected && !reported.has(mention)) return;
    const { start, end } = mention;
    if (start >= (highlights.at(-1)?.end ?? 0)) highlights.push({ start, end, members: [], reported: false });
    const highlight = highlights[highlights.length - 1];
    highlight.end = Math.max(highlight.end, end);
    highlight.members.push(place);
    highlight.reported ||= reported.has(mention);
  });
  const rank = (place: number): number => 2 * Number(reported.has(mentions[place])) + mentions[place].confidence;
  for (const { members } of highlights) members.sort((a, b) => rank(b) - rank(a));
  return highlights;
}

/** The text in paragraphs, with nothing left out. Pasted text is parted at its blank lines. */
export function paragraphsOf({ text, passages }: PageDocument): (Span & { isTitle: boolean })[] {
  const starts = passages
    ? passages
        .slice(1)
        .map(({ start }) => start)
        .map(fromCodePoints(text))
    : Array.from(text.matchAll(/(?<=\S)[^\S\n]*\n[^\S\n]*\n\s*(?=\S)/g), (blank) => blank.index + blank[0].length);
  const hasTitle = passages ? passages[0]?.type === 'title' : starts.length > 0;
  return [0, ...starts].map((start, i) => ({ start, end: starts[i] ?? text.length, isTitle: hasTitle && i === 0 }));
}
