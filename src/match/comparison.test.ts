import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StringTable } from '../dictionary/string-table.js';
import { nameTerms } from '../text/keys.js';
import { compareSpelling, compareWithGene } from './comparison.js';
import { dictionaryOf } from './test-support.js';

const joined = (parts, joint, maxLength) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((some) => some.join(joint));

function slowSpelling(mention, name) {
  const [a, b] = [mention, name].map((text) => text.replace(/[^A-Za-z0-9]/g, ''));
  const capitalsAgree = /.[A-Z]/.test(mention) === /.[A-Z]/.test(name);
  return {
    caseAgreement: mention === name ? 3 : a === b ? 2 : Number(capitalsAgree),
    sameLetters: a.toLowerCase() === b.toLowerCase(),
  };
}

test('spelling read from bytes agrees with a comparison of strings', () => {
  const text = joined([...'aAqQ1- '], '', 4);
  const texts = fc.sample(text, { seed: 1, numRuns: 200 });
  const names = new StringTable(StringTable.pack(texts));
  fc.assert(
    fc.property(text, (mention) => {
      expect(texts.map((_, name) => compareSpelling(mention, names, name))).toEqual(
        texts.map((name) => slowSpelling(mention, name)),
      );
    }),
    { seed: 2, numRuns: 100 },
  );
});

test("a gene's score is its best name's cosine, and coverage the weight found in any of its names", () => {
  // More terms than a signature has bits.
  const words = ['zinc', 'finger', 'channel', 'kinase', ...Array.from({ length: 40 }, (_, i) => `${i + 1}`)];
  const phrase = fc.oneof(joined(words, ' ', 5), joined(words.slice(0, 6), ' ', 5));
  const genes = fc.sample(fc.array(phrase, { minLength: 1, maxLength: 4 }), { seed: 3, numRuns: 40 });
  const dictionary = dictionaryOf(genes);
  const index = dictionary.tokenIndex('terms');
  const unitVector = (text) => {
    const terms = nameTerms(text);
    const weightOf = (term) =>
      Math.log(1 + terms.filter((other) => other === term).length) * index.rarity(index.find(term));
    const norm = Math.hypot(...[...new Set(terms)].map(weightOf));
    return new Map(terms.map((term) => [term, weightOf(term) / norm]));
  };
  fc.assert(
    fc.property(phrase, fc.constantFrom('', ' unheard'), fc.nat(genes.length - 1), (start, end, gene) => {
      const mention = [...unitVector(start + end)];
      const vectorOf = (name) => unitVector(dictionary.names.at(name));
      const cosine = (name) =>
        mention.reduce((sum, [term, weight]) => sum + weight * (vectorOf(name).get(term) ?? 0), 0);
      const names = [...dictionary.namesOf(gene)];
      const covered = mention.filter(([term]) => names.some((name) => vectorOf(name).has(term)));
      const found = compareWithGene(index.vectorOf(nameTerms(start + end)), gene, dictionary, index);
      expect(names).toContain(found.name);
      expect(found.score).toBeCloseTo(Math.max(...names.map(cosine)), 5);
      expect(cosine(found.name)).toBeCloseTo(found.score, 5);
      expect(found.coverage).toBeCloseTo(
        covered.reduce((sum, [, weight]) => sum + weight ** 2, 0),
        9,
      );
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('a name of very many terms covers itself', () => {
  const name = Array.from({ length: 40 }, (_, i) => 10 + i).join(' ');
  const dictionary = dictionaryOf([[name], ['other']]);
  const index = dictionary.tokenIndex('terms');
  expect(compareWithGene(index.vectorOf(nameTerms(name)), 0, dictionary, index).coverage).toBeCloseTo(1, 9);
});
