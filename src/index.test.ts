import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { abstracts } from './batch/test-samples.js';
import { bundledPath } from './bundled.js';
import { collect, inMemory } from './formats/test-support.js';
import * as library from './index.js';

const { becip, load, readDocuments, readResults, score, UsageError } = library;
const genepin = await load();

describe('docs/library.md', () => {
  const page = readFileSync(bundledPath('docs/library.md'), 'utf8');
  const examples = [...page.matchAll(/^```js\n([^]*?)^```/gm)].map(([, code], index) => [index + 1, code]);

  test('names everything that is exported', () => {
    for (const name of Object.keys(library)) expect(page).toContain(name);
  });

  test.each(examples)('example %i holds', async (number, code) => {
    expect(code).toMatch(/^assert/m);
    mkdirSync(bundledPath('.cache/examples'), { recursive: true });
    const path = bundledPath(`.cache/examples/${number}.js`);
    writeFileSync(path, code);
    await import(path);
  });
});

test('offsets are indices into the very string that was given', () => {
  const text = '😀 A title\r\n\r\nThe human <i>TP53</i> gene.';
  for (const input of [text, { text }]) {
    expect(genepin.normalize(input).mentions).toContainEqual(
      expect.objectContaining({ start: text.indexOf('TP53'), text: 'TP53' }),
    );
  }
});

describe('stream', () => {
  const deletion = { id: '9', pmid: '9', deleted: true };

  test('gives the same with workers, and all the results before a failure of its source', async () => {
    const documents = [...(await collect(readDocuments(inMemory(abstracts(1200))))), deletion];
    function* failing() {
      yield* documents;
      throw new Error('source failed');
    }
    const results = [];
    const warnings = [];
    const reading = async () => {
      for await (const result of genepin.stream(failing(), {
        workers: 2,
        onWarning: (message) => warnings.push(message),
      }))
        results.push(result);
    };
    await expect(reading()).rejects.toThrow('source failed');
    expect(results).toEqual(await collect(genepin.stream(documents)));
    expect([results.length, results.at(-1), warnings]).toEqual([1201, deletion, []]);
  });

  test('reads only so far ahead of an endless source, and closes it', async () => {
    let given = 0;
    let closed = false;
    function* endless() {
      try {
        for (;;) yield `Text ${given++}. ${'Nothing is here. '.repeat(500)}`;
      } finally {
        closed = true;
      }
    }
    for await (const result of genepin.stream(endless(), { workers: 2 })) if (result && given > 200) break;
    expect(given).toBeLessThan(600);
    expect(closed).toBe(true);
  });
});

test('becip of one instance is Bayes’ rule', () => {
  expect(becip([true], { t: 0.8, f: 0.1 }, { bagPrior: 0.2 }).confidence).toBeCloseTo(0.16 / (0.16 + 0.08), 12);
});

test('score counts the latest version of a result, and no deleted one', async () => {
  const result = (pmid, gene) => genepin.normalize({ pmid, text: `Mutations of the human ${gene} gene.` });
  const results = [
    result('1', 'EGFR'),
    result('1', 'TP53'),
    result('2', 'EGFR'),
    { id: '2', pmid: '2', deleted: true },
  ];
  const gold = new Map([['1', new Set(['7157'])]]);
  expect(await score(results, gold)).toMatchObject({ tp: 1, fp: 0, fn: 0 });
  expect(await score([], gold)).toMatchObject({ tp: 0, fp: 0, fn: 1 });
});

test.each([
  [() => load('paper'), 'load: options: expected object, received string'],
  [() => load({ dict: 'x' }), 'Unrecognized key: "dict"'],
  [() => genepin.normalize(), 'expected a string, { text } or { title, abstract }'],
  [() => genepin.normalize(['p53']), 'use stream()'],
  [() => genepin.normalize({ id: 1, text: 'p53' }), 'document.id: expected string'],
  [() => genepin.normalize({ id: '1', pmid: '1', deleted: true }), 'is a deletion'],
  [() => genepin.normalize('p53', { threshold: '0.5' }), 'options.threshold: expected number'],
  [() => genepin.normalize('p53', { mentions: [{ start: 0, end: 4 }] }), 'no span of a text of length 3'],
  [() => genepin.explain('𝛼 p53', { mentions: [{ start: 2, end: 5, text: 'p53' }] }), 'is " p5", not "p53"'],
  [() => collect(genepin.stream('abstracts.xml')), 'expected an array or another iterable'],
  [() => collect(genepin.stream(['p53', null])), 'documents.1: expected a string'],
  [() => collect(genepin.stream([], { workers: 0 })), 'options.workers'],
  [() => genepin.lookup(7157), 'name: expected string'],
  [() => genepin.aggregate([{ id: '1', text: 'p53' }]), 'expected the results of'],
  [() => genepin.aggregate([], { method: 'best' }), '"best" is no method'],
  [() => readDocuments(['a.xml']), 'expected a path'],
  [() => readResults('a.jsonl', { onProblem: true }), 'expected a function'],
  [() => score([], { 1: [7157] }), 'gold.1: expected an array of gene IDs as strings'],
  [() => score(['p53'], { 1: ['7157'] }), 'expected the results of'],
  [() => becip([0.9], { t: 0.8, f: 0.1 }), 'expected booleans'],
  [() => becip([true], { t: 1, f: 0.1 }), 't must be above 0 and below 1'],
])('a wrong argument is named: %#', async (call, message) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(message);
});
