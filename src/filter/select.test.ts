import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps } from '../text/span.js';
import type { Name } from './name.js';
import { selectFindings } from './select.js';

/** Only what selection looks at. */
function nameAt(start, end, named, gene = 0.9, text = `${start}-${end}`) {
  const at = { start, end, gene, family: 0, names: [text] };
  return { reading: { text }, occurrences: [at], named } as unknown as Name;
}
const chosen = (names, reportAll = false) => selectFindings(names, reportAll).map(({ name }) => name.reading.text);

test('two sure names beat the one that covers them, and two doubtful ones do not', () => {
  expect(chosen([nameAt(0, 9, 0.9), nameAt(0, 4, 0.9), nameAt(5, 9, 0.9)])).toEqual(['0-4', '5-9']);
  expect(chosen([nameAt(0, 9, 0.9), nameAt(0, 4, 0.5), nameAt(5, 9, 0.5)])).toEqual(['0-9']);
});

test('a name that neither tagger nor filter believes in is reported only on request', () => {
  expect(chosen([nameAt(0, 4, 0.01, 0.01)])).toEqual([]);
  expect(chosen([nameAt(0, 4, 0.01, 0.01)], true)).toEqual(['0-4']);
});

test("a composite's parts stay together, in the order written", () => {
  const [first, second] = [nameAt(0, 6, 0.9, 0.9, 'ERK1'), nameAt(0, 6, 0.9, 0.9, 'ERK2')];
  first.occurrences[0].names.push('ERK2');
  second.occurrences = first.occurrences;
  expect(chosen([second, first, nameAt(0, 4, 0.5)])).toEqual(['ERK1', 'ERK2']);
});

test('no other set of names without overlaps is worth more', () => {
  const share = fc.integer({ min: 1, max: 100 }).map((percent) => percent / 100);
  const name = fc
    .tuple(fc.nat(15), fc.integer({ min: 1, max: 6 }), share, share)
    .map(([start, length, named, gene]) => nameAt(start, start + length, named, gene));
  const worth = (names) =>
    names.reduce(
      (sum, { named, occurrences }) => sum + 0.1 * occurrences[0].gene + Math.max(named - 0.25, 0.1 * named),
      0,
    );
  const apart = (names) =>
    names.every((a, i) => names.slice(0, i).every((b) => !overlaps(a.occurrences[0], b.occurrences[0])));
  fc.assert(
    fc.property(fc.array(name, { maxLength: 8 }), (names) => {
      const subsets = Array.from({ length: 2 ** names.length }, (_, bits) => names.filter((_, i) => (bits >> i) & 1));
      const findings = selectFindings(names, true);
      const selected = findings.map((finding) => finding.name);
      expect(apart(selected)).toBe(true);
      expect(worth(selected)).toBeCloseTo(Math.max(...subsets.filter(apart).map(worth)), 9);
      expect(findings).toEqual(findings.toSorted((a, b) => a.at.start - b.at.start));
    }),
    { seed: 1, numRuns: 300 },
  );
});
