import { expect, test } from 'vitest';
import { Dictionary } from '../dictionary/dictionary.js';
import { packDictionary } from '../dictionary/pack.js';
import { sampleGene } from '../dictionary/sources/test-samples.js';
import { Reader } from '../match/reader.js';
import { learnLikeness } from './likeness.js';

const SETTINGS = { metric: 'folded-tfidf', delta: 0, tieRule: 'filter', floor: 0.3, variants: true } as const;
const ROOTS = [...'bdfgklmnprtz'].flatMap((first) => [...'bdfgk'].map((second) => `${first}o${second}ox`));

function citedDictionary(genes, citations) {
  const records = genes.map(([symbol, ...alias], i) =>
    sampleGene(String(i + 1), { symbol: [symbol], alias }, citations),
  );
  const sources = [{ name: 'sample', file: 'sample' }];
  return Dictionary.open(
    packDictionary({ name: 'human', taxon: '9606', sources, genes: records, blocked: [] }),
    'sample',
  );
}

/** "X pump" is also called "X pump motor", while "X pump trap" is another gene. Few have the word "rotor". */
function learn(citations) {
  const genes = ROOTS.flatMap((root, i) => [
    [`${root} pump`, `${root} pump ${i < 3 ? 'rotor' : 'motor'}`],
    [`Q${root}Z`, `${root} pump trap`],
  ]);
  const others = [['light motor'], ['lone trap'], ['big rotor'], ['wuwux pump']];
  const lean = citedDictionary([...genes.map(([known]) => [known]), ...others], citations);
  return { lean, model: learnLikeness(citedDictionary([...genes, ...others], citations), lean, SETTINGS) };
}

const { lean, model } = learn(100);

test('an extra word that keeps the gene weighs for it, and one that changes the gene against', () => {
  expect(model.byTerm.motor[0]).toBeGreaterThan(0);
  expect(model.byTerm.trap[0]).toBeLessThan(0);
});

test('what was learned carries over to a gene that had no such names', () => {
  const reader = new Reader(lean, SETTINGS, { memory: new Map(), likeness: model });
  const likenessOf = (text) => reader.finder.indirect(reader.read(text), lean.geneCount - 1, 0).likeness;
  expect(likenessOf('wuwux pump motor')).toBeGreaterThan(0);
  expect(likenessOf('wuwux pump trap')).toBeLessThan(0);
});

test('a word of few genes gets no weight', () => {
  expect(model.byTerm).not.toHaveProperty('rotor');
});

test('genes that are seldom cited teach nothing', () => {
  expect(learn(2).model.byTerm).toEqual({});
});

test('learning again gives the same model, which survives being stored', () => {
  expect(JSON.stringify(learn(100).model)).toBe(JSON.stringify(model));
  expect(JSON.parse(JSON.stringify(model.weights)).every(Number.isFinite)).toBe(true);
});
