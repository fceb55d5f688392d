import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortFew } from './sort.js';

test('orders as the built-in sort does, ties included', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5), { maxLength: 40, size: 'max' }), (keys) => {
      const items = keys.map((key, position) => ({ key, position }));
      const order = (a, b) => a.key - b.key;
      expect(sortFew([...items], order)).toEqual(items.toSorted(order));
    }),
    { seed: 1 },
  );
});
