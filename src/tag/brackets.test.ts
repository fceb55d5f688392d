import { expect, test } from 'vitest';
import { tokenize, tokensOfSpan, Vocabulary } from '../text/tokens.js';
import { balanceBrackets } from './brackets.js';

/** Braces mark the range. */
test.each([
  ['the {cyclin D1} gene', 'cyclin D1'],
  ['the {poly(A) polymerase} gene', 'poly(A) polymerase'],
  ['the {p27(Kip1}) gene', 'p27(Kip1)'],
  ['the ({pro)renin receptor} gene', '(pro)renin receptor'],
  ['a {kinase [Ca(2}+)] here', undefined],
  ['a {kinase [Ca(2+})] here', 'kinase [Ca(2+)]'],
  ['a [({x) y] z} here', '[(x) y] z'],
  ['the {p27(Kip1} gene)', undefined],
  ['the {p27(Kip1]} gene', undefined],
  ['the [{pro)renin}', undefined],
  ['{pro)renin}', undefined],
  ['{p27(Kip1}', undefined],
])('%s becomes %s', (marked, expected) => {
  const text = marked.replace(/[{}]/g, '');
  const tokens = tokenize(text, new Vocabulary());
  const range = balanceBrackets(
    tokens,
    tokensOfSpan(tokens, { start: marked.indexOf('{'), end: marked.indexOf('}') - 1 }),
  );
  expect(range && text.slice(tokens.starts[range.first], tokens.ends[range.last])).toBe(expected);
});
