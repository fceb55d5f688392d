import fc from 'fast-check';
import { expect, test } from 'vitest';
import { laneOf, PACKED_WIDTH, WEIGHT_STEP, WeightTable } from './weight-table.js';

test('packed sums equal plain sums, for every number of labels', () => {
  const steps = fc.oneof(fc.integer({ min: -127, max: 127 }), fc.constantFrom(-127, 127));
  const rows = fc.array(fc.array(steps, { minLength: 8, maxLength: 8 }), { maxLength: 250, size: 'max' });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 9 }), rows, (labelCount, features) => {
      const hashes = features.map((_, i) => Math.imul(i + 1, 0x9e3779b1));
      const background = 0.5;
      const weights = features.flatMap((row) =>
        [0, ...row].slice(0, labelCount).map((n) => background + n * WEIGHT_STEP),
      );
      const table = WeightTable.pack(hashes, Float32Array.from(weights), labelCount, 0);
      const sums = new Int32Array(2 * PACKED_WIDTH);
      table.addTo(Int32Array.of(...hashes, 12345, 0), 0, hashes.length + 2, sums, PACKED_WIDTH);
      for (let index = 0; index < labelCount - 1; index++) {
        expect(laneOf(sums, PACKED_WIDTH, index)).toBe(features.reduce((sum, row) => sum + row[index], 0));
      }
      expect([...sums.subarray(0, PACKED_WIDTH)]).toEqual([0, 0, 0, 0]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('small features are left out, and large weights are capped', () => {
  const table = WeightTable.pack([7, 8], Float32Array.of(1, 1.01, 0.99, 0, 100, -100), 3, 0.1);
  expect(table.find(7)).toBe(-1);
  expect([1, 2].map((label) => Math.round(table.weightAt(table.find(8), label) / WEIGHT_STEP))).toEqual([127, -127]);
});

test('more labels than a row holds are refused', () => {
  expect(() => WeightTable.pack([], new Float32Array(), 10, 0)).toThrow(RangeError);
});
