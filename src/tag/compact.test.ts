import { expect, test } from 'vitest';
import { WeightTable } from '../learn/crf/weight-table.js';
import { seededRandom } from '../learn/random.js';
import { PAPER_TAGGER } from '../train/designs.js';
import { compactTagger, expandTagger } from './compact.js';
import { labelsOf } from './tagger.js';

test('a compact tagger comes back with every weight', () => {
  const header = { ...PAPER_TAGGER, directions: ['forward'], tokenizer: 1 };
  const { labelCount } = labelsOf(header).topology;
  const random = seededRandom(1);
  const hashes = [-(2 ** 31), 2 ** 31 - 1, ...Array.from({ length: 500 }, () => (random() * 2 ** 32) | 0)];
  const weights = Float32Array.from({ length: hashes.length * labelCount }, () => 8 * random() - 4);
  const table = WeightTable.pack(hashes, weights, labelCount, 0);
  const arrays = { 'slots/0': table.slots, 'edges/0': Float64Array.of(1, 2) };

  const back = expandTagger(compactTagger({ header, arrays })).arrays;
  const rowsOf = (from) =>
    hashes.map((hash) => Array.from({ length: labelCount - 1 }, (_, i) => from.weightAt(from.find(hash), i + 1)));
  expect(rowsOf(new WeightTable(back['slots/0'], labelCount))).toEqual(rowsOf(table));
  expect(back['edges/0']).toEqual(arrays['edges/0']);
});
