import { expect, test } from 'vitest';
import { PAPER_FEATURES } from './filter.js';
import { SCORE_FEATURES } from './score-features.js';

function expectFeatures(scores, expected) {
  const reading = { topScores: scores };
  const values = PAPER_FEATURES.reading.map((name) => SCORE_FEATURES[name].value(reading));
  expect(values).toEqual(expected.map((value) => expect.closeTo(value, 9)));
}

test("the paper's filter sees s1, the nine gaps, s1 − s10 and the variance, and nothing else", () => {
  const scores = [1, 0.9, 0.7, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15, 0.05];
  expectFeatures(scores, [1, 0.1, 0.2, 0, 0.1, 0.2, 0.1, 0.1, 0.05, 0.1, 0.95, 0.0965]);
  expect([...PAPER_FEATURES.name, ...PAPER_FEATURES.choice]).toEqual([]);
});

test('fewer than ten scores are padded with zeros', () => {
  expectFeatures([0.8, 0.2], [0.8, 0.6, 0.2, 0, 0, 0, 0, 0, 0, 0, 0.8, 0.058]);
});
