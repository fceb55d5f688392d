import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SegmentLabels } from '../learn/crf/segments.js';
import { laneOf, PACKED_WIDTH, WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import { seededRandom } from '../learn/random.js';
import { tokenize, Vocabulary } from '../text/tokens.js';
import { Word } from '../text/word.js';
import { Chain } from './chain.js';
import { FeatureSet } from './feature-set.js';
import { REACH, WORD_FEATURES } from './word-features.js';

const WORDS = ['the', 'p53', 'Kinase', 'binds', 'IL2R', '-', '(', 'alpha', '12', 'phosphatidylinositol'];
const features = new FeatureSet({ wordFeatures: Object.keys(WORD_FEATURES), contextFeatures: [] });

const hashesBySlot = new Map(
  WORDS.map((word) => {
    const { slots, counts } = features.describeWord(new Word(word));
    return [word, slots.map((hashes, slot) => [...hashes.subarray(0, counts[slot])])];
  }),
);

test.each([1, 2])('word sums are the plain sums over each window, for %i classes', (classes) => {
  const labels = new SegmentLabels('symmetric', classes);
  const { labelCount, from } = labels.topology;
  const random = seededRandom(1);
  const drawRow = () => Array.from({ length: labelCount }, (_, label) => label && Math.floor(random() * 255) - 127);
  // Some features have no weights, as in a pruned model.
  const rows = new Map(
    [...hashesBySlot.values()]
      .flat(2)
      .filter(() => random() < 0.8)
      .map((hash) => [hash, drawRow()]),
  );
  const weights = Float32Array.from([...rows.values()].flat(), (steps) => steps * WEIGHT_STEP);
  const { slots } = WeightTable.pack([...rows.keys()], weights, labelCount, 0);
  const chain = new Chain(features, labels, false, slots, new Float64Array(from.length));
  // Small, so that types are often given out anew.
  const vocabulary = new Vocabulary(8);
  const someWords = (minLength) => fc.array(fc.constantFrom(...WORDS), { minLength, maxLength: 7 });
  fc.assert(
    fc.property(someWords(0), someWords(1), someWords(0), (before, words, after) => {
      vocabulary.emptyIfFull();
      chain.sumWords(tokenize([...before, ...words, ...after].join(' '), vocabulary), before.length, words.length);
      words.forEach((_, t) => {
        const hashes = words.flatMap((word, at) => hashesBySlot.get(word)[at - t + REACH] ?? []);
        const lanes = Array.from({ length: labelCount - 1 }, (_, lane) => lane);
        expect(lanes.map((lane) => laneOf(chain.tokenSums, PACKED_WIDTH * t, lane))).toEqual(
          lanes.map((lane) => hashes.reduce((sum, hash) => sum + (rows.get(hash)?.[lane + 1] ?? 0), 0)),
        );
      });
    }),
    { seed: 2, numRuns: 100 },
  );
});
