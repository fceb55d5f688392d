// Scoring as in the BioCreative II gene mention task (BC2GM).
import { overlaps, type Span } from '../text/span.js';
import { type Counts, pooledScores, type Scores } from './scores.js';

export interface MentionGold {
  mentions: readonly Span[];
  /** Other boundaries that the annotators allow. */
  alternatives: readonly Span[];
}

function includesSpan(spans: readonly Span[], { start, end }: Span): boolean {
  return spans.some((span) => span.start === start && span.end === end);
}

/** A gold mention is found by its own span or an overlapping alternative. A span in neither list is wrong. */
function mentionCounts({ mentions, alternatives }: MentionGold, predicted: readonly Span[]): Counts {
  const predictedAlternatives = alternatives.filter((span) => includesSpan(predicted, span));
  const tp = mentions.filter(
    (mention) => includesSpan(predicted, mention) || predictedAlternatives.some((span) => overlaps(span, mention)),
  ).length;
  const fp = predicted.filter((span) => !includesSpan(mentions, span) && !includesSpan(alternatives, span)).length;
  return { tp, fp, fn: mentions.length - tp };
}

/** `predicted[i]` holds the spans found in the sentence of `gold[i]`. */
export function scoreMentions(gold: readonly MentionGold[], predicted: readonly (readonly Span[])[]): Scores {
  return pooledScores(gold.map((sentence, i) => mentionCounts(sentence, predicted[i])));
}
