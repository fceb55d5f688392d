import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TOKENIZATIONS } from '../dictionary/token-index.js';
import { Matcher, METRICS } from './matcher.js';
import { dictionaryOf, slowJaro, slowJaroWinkler } from './test-support.js';

const equality = (a, b) => Number(a === b);
const DEFINITIONS = {
  tfidf: [TOKENIZATIONS.preprocessed, equality],
  jaro: [TOKENIZATIONS.plain, slowJaro],
  'jaro-winkler': [TOKENIZATIONS.plain, slowJaroWinkler],
  'folded-tfidf': [TOKENIZATIONS.terms, equality],
};

/** Every gene's best score, from the definitions alone. */
function scan(dictionary, metric, mention) {
  const [tokenize, similarity] = DEFINITIONS[metric];
  const names = dictionary.names.all().map((name) => tokenize(name));
  const rarity = (token) => Math.log(names.length / (names.filter((name) => name.includes(token)).length || 1));
  const vector = (tokens) => {
    const count = (token) => tokens.filter((other) => other === token).length;
    const weights = [...new Set(tokens)].map((token) => [token, Math.log(count(token) + 1) * rarity(token)]);
    const norm = Math.hypot(...weights.map(([, weight]) => weight)) || 1;
    return weights.map(([token, weight]) => [token, weight / norm]);
  };
  const query = vector(tokenize(mention));
  const scoreOf = (name) => {
    let pairs = vector(name)
      .flatMap(([b, y]) => query.map(([a, x]) => ({ a, b, near: similarity(a, b), product: x * y })))
      .filter(({ near }) => near > 0.9 - 1e-9)
      .sort((p, q) => q.near - p.near || q.product - p.product);
    let score = 0;
    while (pairs.length > 0) {
      const [best] = pairs;
      score += best.near * best.product;
      pairs = pairs.filter(({ a, b }) => a !== best.a && b !== best.b);
    }
    return score;
  };
  const byName = names.map(scoreOf);
  const byGene = Array.from({ length: dictionary.geneCount }, (_, gene) => ({
    gene,
    score: Math.max(...dictionary.namesOf(gene).map((name) => byName[name])),
  }));
  return { byName, byGene };
}

// Near spellings, so that soft pairs compete, and common words, so that the bounds prune.
const word = fc.oneof(
  fc.constantFrom('1', '2', 'a', 'alpha', 'II', 'protein', 'receptor', '(rat)'),
  fc.constantFrom('kinase', 'kinases', 'kinaze', 'receptors', 'recepter', 'integrin', 'intergin', 'Integrins', 'IL2'),
  fc.stringMatching(/^cad[ehr]{0,4}$/),
);
const phrase = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));
const genes = fc.array(fc.uniqueArray(phrase, { minLength: 1, maxLength: 3 }), {
  minLength: 1,
  maxLength: 45,
  size: 'max',
});
const mentions = fc.array(
  fc.oneof(
    phrase,
    phrase.map((text) => `${text} kinasse`),
  ),
  { minLength: 4, maxLength: 4 },
);

describe.each(METRICS)('%s', (metric) => {
  test.each([0, 0.4, 0.8])('the index finds what a full scan finds, with a floor of %d', (floor) => {
    const agrees = (names, texts) => {
      const dictionary = dictionaryOf(names);
      const matcher = new Matcher(dictionary, metric, floor);
      for (const text of texts) {
        const { byName, byGene } = scan(dictionary, metric, text);
        const expected = byGene
          .filter(({ score }) => score > 1e-6 && score >= floor - 5e-7)
          .sort((a, b) => (Math.abs(a.score - b.score) < 1e-9 ? a.gene - b.gene : b.score - a.score))
          .slice(0, 10);
        const top = matcher.topTen(text);
        expect(top.map(({ gene }) => gene)).toEqual(expected.map(({ gene }) => gene));
        top.forEach(({ gene, name, score }, rank) => {
          expect(score).toBeCloseTo(expected[rank].score, 5);
          expect(score).toBeCloseTo(byName[name], 5);
          expect(dictionary.nameGenes[name]).toBe(gene);
        });
      }
    };
    fc.assert(fc.property(genes, mentions, agrees), { seed: 2007, numRuns: 60 });
  });
});

describe('scores worked out by hand', () => {
  const dictionary = dictionaryOf([['red kinase'], ['blue kinase'], ['blue ligase (yeast)'], ['actin']]);
  const scores = (metric, text) => new Matcher(dictionary, metric).topTen(text).map(({ score }) => score);

  test('a rare token weighs ln 4 and a common one ln 2', () => {
    expect(scores('tfidf', 'kinase')).toEqual([0.707107, 0.447214]);
  });

  test('an unseen token stays in the norm', () => {
    expect(scores('tfidf', 'actin zzzzzz')).toEqual([0.707107]);
  });

  test('a near token adds its similarity, and only once', () => {
    expect(scores('jaro', 'actins')).toEqual([0.944444]);
    expect(scores('jaro', 'actins actin')).toEqual([0.707107]);
    expect(scores('tfidf', 'actins')).toEqual([]);
  });

  test('only TFIDF is preprocessed', () => {
    expect(scores('tfidf', 'human Blue-ligase gene')[0]).toBe(1);
    expect(scores('jaro', 'Blue-ligase')[0]).toBeCloseTo(Math.sqrt(5 / 9), 5);
  });

  test.each(METRICS)('%s finds nothing for a mention without tokens', (metric) => {
    expect(scores(metric, '-/-')).toEqual([]);
  });
});
