import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from './split.js';
import { collect } from './test-support.js';

test('lines keep their numbers, whatever the line breaks, blank lines and chunks', async () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', ' ', '\t', '\n', '\r', '\r\n', 'β'), maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.array(chunk), async (texts) => {
      async function* chunks() {
        for (const text of texts) yield Buffer.from(text);
      }
      const lines = texts
        .join('')
        .split(/\r\n?|\n/)
        .map((text, index) => ({ text, line: index + 1 }));
      const found = await collect(splitLines({ name: 'in', head: '', chunks: chunks() }));
      expect(found.flat()).toEqual(lines.filter(({ text }) => text !== ''));
    }),
    { seed: 1, numRuns: 300 },
  );
});
