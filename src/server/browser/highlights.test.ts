import { expect, test } from 'vitest';
import { atThreshold } from './corpus.js';
import { findHighlights, paragraphsOf } from './highlights.js';

const mention = (start, end, geneId, confidence) => ({ start, end, geneId, confidence, accepted: confidence > 0.5 });
const result = {
  genes: [
    { geneId: '1', confidence: 0.9 },
    { geneId: '2', confidence: 0.7 },
  ],
  rejectedGenes: [{ geneId: '3', confidence: 0.2 }],
  mentions: [mention(0, 6, '2', 0.7), mention(0, 6, '1', 0.9), mention(4, 9, '3', 0.2), mention(9, 12, null, 0)],
};

test('overlapping mentions share a highlight, the best first', () => {
  expect(findHighlights(result, false)).toEqual([{ start: 0, end: 6, members: [1, 0], reported: true }]);
  expect(findHighlights(result, true)).toEqual([
    { start: 0, end: 9, members: [1, 0, 2], reported: true },
    { start: 9, end: 12, members: [3], reported: false },
  ]);
});

test('highlights follow the threshold', () => {
  const shown = (threshold) => findHighlights(atThreshold(result, threshold), false).flatMap(({ members }) => members);
  expect([0.2, 0.7, 0.71, 1].map(shown)).toEqual([[1, 0, 2], [1, 0], [1], []]);
});

test('paragraphs cover the whole text', () => {
  const pieces = (document) =>
    paragraphsOf(document).map(({ start, end, isTitle }) => [document.text.slice(start, end), isTitle]);
  expect(pieces({ text: '\n\nA\r\n\r\nb\nc\n\n' })).toEqual([
    ['\n\nA\r\n\r\n', true],
    ['b\nc\n\n', false],
  ]);
  const passages = [
    { type: 'title', start: 0, end: 1 },
    { type: 'abstract', start: 2, end: 3 },
  ];
  expect(pieces({ text: '🧬 b', passages })).toEqual([
    ['🧬 ', true],
    ['b', false],
  ]);
});
