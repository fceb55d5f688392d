import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dictionaryOf } from '../match/test-support.js';
import { hashText } from '../text/hash.js';
import { nameKey } from '../text/keys.js';
import { tokenize, Vocabulary } from '../text/tokens.js';
import { NameScanner } from './scan.js';

const GENES = [
  ['IL2', 'interleukin 2'],
  ['IL2RA', 'interleukin 2 receptor alpha'],
  ['MMP12'],
  ['TNF', 'tumor necrosis factor'],
  ['PRKCQ', 'PKC-theta'],
];
const dictionary = dictionaryOf(GENES);
const scanner = new NameScanner(dictionary);

function found(text) {
  const tokens = tokenize(text, new Vocabulary());
  return scanner.scan(tokens).map(({ first, last, keyHash }) => {
    const name = text.slice(tokens.starts[first], tokens.ends[last]);
    expect(keyHash).toBe(hashText(nameKey(name)));
    return name;
  });
}

test.each([
  ['The interleukin-2 receptor alpha chain', ['interleukin-2', 'interleukin-2 receptor alpha']],
  ['Tumour Necrosis Factor and PKC theta', ['Tumour Necrosis Factor', 'PKC theta']],
  ['IL-II and il2', ['IL-II', 'il2']],
  ['MMP-12, but not MMP1/2', ['MMP-12']],
  ['tumor; necrosis factor', []],
  ['It was a tumor. Necrosis factor was low.', []],
  ['', []],
])('in "%s"', (text, names) => {
  expect(found(text)).toEqual(names);
});

test('finds what trying every run of words finds', () => {
  const keys = new Set(GENES.flat().map(nameKey));
  const word = fc.constantFrom(...'IL interleukin 2 12 receptor alpha MMP TNF tumor necrosis factor the'.split(' '));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40, size: 'max' }), (words) => {
      const runs = words.flatMap((_, first) =>
        words.slice(first).map((_, i) => words.slice(first, first + i + 1).join(' ')),
      );
      expect(found(words.join(' '))).toEqual(runs.filter((run) => keys.has(nameKey(run))));
    }),
    { seed: 1, numRuns: 200 },
  );
});
