import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameTerms } from '../text/keys.js';
import { TermComparer } from './differences.js';
import { dictionaryOf } from './test-support.js';

const WORDS = 'zinc finger channel receptor ligand kinase pancreas pancreatic transport transferrin 1 2 12 a b r'.split(
  ' ',
);
const MODIFIERS = nameTerms('receptor ligand kinase r');
const phraseOf = (words) =>
  fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 5 }).map((some) => some.join(' '));

const dictionary = dictionaryOf(
  fc.sample(phraseOf(WORDS), { seed: 1, numRuns: 200 }).map((name, i) => [`GEN${i + 100}`, name]),
);
const index = dictionary.tokenIndex('terms');
const termWeights = Int8Array.from({ length: 2 * index.rarities.length }, (_, i) => ((i * 37) % 101) - 50);
const comparer = new TermComparer(index, termWeights);

const isNumber = (term) => /^\d/.test(term);
const isSpecifier = (term) => /^(?:\d+|.)$/.test(term);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function shareRoot(a, b) {
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  return !isSpecifier(b) && common >= 5 && Math.max(a.length, b.length) - common <= 3;
}

function slowDifferences(mention, name) {
  const [own, theirs] = [nameTerms(mention), nameTerms(name)];
  const extra = [...own];
  const missing = theirs.filter((term) => {
    const at = extra.indexOf(own.includes(term) ? term : own.find((other) => shareRoot(other, term)));
    if (at >= 0) extra.splice(at, 1);
    return at < 0;
  });
  const places = [
    ...new Set([...extra.map((term) => 2 * index.find(term)), ...missing.map((term) => 2 * index.find(term) + 1)]),
  ].filter((place) => place >= 0);
  const { terms, weights } = index.vectorOf(own);
  const count = (all, term) => all.filter((other) => other === term).length;
  const numbers = (all) => [...new Set(all.filter(isNumber))].map((term) => `${term}x${count(all, term)}`).join();
  return {
    extraSpecifiers: extra.filter(isSpecifier).length,
    missingSpecifiers: missing.filter(isSpecifier).length,
    missesFirst: /^[1a]$/.test(missing.filter(isSpecifier).join()),
    extraWords: extra.filter((term) => !isSpecifier(term)).length,
    missingWords: missing.filter((term) => !isSpecifier(term)).length,
    modifiers: [...extra, ...missing].filter((term) => MODIFIERS.includes(term)).length,
    numbersAgree: numbers(own) === numbers(theirs),
    held: expect.closeTo(sum(terms.map((term, i) => (count(extra, term) < count(own, term) ? weights[i] ** 2 : 0))), 9),
    unseen: extra.some((term) => index.find(term) < 0),
    weight: sum(places.map((place) => termWeights[place])),
    places: places.sort(),
  };
}

test('differences agree with a comparison of the terms as strings, whatever was compared before', () => {
  const names = fc.array(fc.nat(dictionary.nameCount - 1), { minLength: 3, maxLength: 6 });
  fc.assert(
    fc.property(phraseOf([...WORDS, 'unheard', 'channelxy', '7']), names, (mention, some) => {
      const vector = index.vectorOf(nameTerms(mention));
      for (const name of some) {
        const places = [];
        const found = comparer.differences(vector, name, places);
        expect({ ...found, places: places.sort() }).toEqual(slowDifferences(mention, dictionary.names.at(name)));
      }
    }),
    { seed: 2, numRuns: 400 },
  );
});

test.each([
  ['pancreas lipase', 'pancreatic lipase', { extraWords: 0, missingWords: 0 }],
  ['transport lipase', 'transferrin lipase', { extraWords: 1, missingWords: 1 }],
  ['lipase 123456', 'lipase 123457', { extraSpecifiers: 1, missingSpecifiers: 1, numbersAgree: false }],
  ['lipase 1 receptor 2', 'lipase 2 receptor 1', { extraSpecifiers: 0, numbersAgree: false }],
  ['lipase', 'lipase 1', { missesFirst: true, modifiers: 0 }],
  ['lipase', 'lipase receptor 2', { missesFirst: false, modifiers: 1 }],
])('%s against %s', (mention, name, expected) => {
  const small = dictionaryOf([[name], ['OTHER']]).tokenIndex('terms');
  const plain = new TermComparer(small, new Int8Array(2 * small.rarities.length));
  expect(plain.differences(small.vectorOf(nameTerms(mention)), 0)).toMatchObject(expected);
});
