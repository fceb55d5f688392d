/** The twelve features of Kuo et al. (2007): the shape of the top ten scores. */
import { TOP } from '../match/matcher.js';
import type { Reading } from '../match/reading.js';
import { feature, type Feature } from './feature.js';

export type ReadingFeature = Feature<[reading: Reading]>;

function score({ topScores }: Reading, rank: number): number {
  return rank <= topScores.length ? topScores[rank - 1] : 0;
}

function variance({ topScores }: Reading): number {
  const mean = topScores.reduce((sum, value) => sum + value, 0) / TOP;
  return topScores.reduce((sum, value) => sum + value ** 2, 0) / TOP - mean ** 2;
}

const gaps = Array.from({ length: TOP - 1 }, (_, i): [string, ReadingFeature] => [
  `gap-${i + 1}`,
  feature(
    `the gap between match scores ${i + 1} and ${i + 2}`,
    0,
    (reading) => score(reading, i + 1) - score(reading, i + 2),
  ),
]);

export const SCORE_FEATURES: Record<string, ReadingFeature> = {
  'top-score': feature('the best match score', 0, (reading) => score(reading, 1)),
  ...Object.fromEntries(gaps),
  'score-range': feature(
    'the gap between match scores 1 and 10',
    0,
    (reading) => score(reading, 1) - score(reading, TOP),
  ),
  'score-variance': feature('the spread of the top ten scores', 0, variance),
};
