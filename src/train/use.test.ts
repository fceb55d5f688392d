import { expect, test } from 'vitest';
import { WeightTable } from '../learn/crf/weight-table.js';
import { MEMORY_MARKS } from '../match/memory.js';
import { dictionaryOf } from '../match/test-support.js';
import { FeatureSet } from '../tag/feature-set.js';
import { labelsOf } from '../tag/tagger.js';
import { GENE, type TaggerHeader } from '../tag/tagger-model.js';
import { REACH } from '../tag/word-features.js';
import { TOKENIZER_VERSION } from '../text/tokens.js';
import { Word } from '../text/word.js';
import { learnUse } from './use.js';

const SETTINGS = { metric: 'folded-tfidf', delta: 0, tieRule: 'filter', floor: 0.3, variants: true } as const;

/** Takes just these words, in this letter case, for genes. */
function taggerOf(words) {
  const header: TaggerHeader = {
    tokenizer: TOKENIZER_VERSION,
    wordFeatures: ['word'],
    contextFeatures: [],
    encoding: 'symmetric',
    families: true,
    directions: ['forward'],
    decoding: 'likely-spans',
  };
  const { roles, classOf, topology } = labelsOf(header);
  const features = new FeatureSet(header);
  const hashes = words.map((word) => features.describeWord(new Word(word)).slots[REACH][0]);
  const row = roles.map((role, label) => (role === 'O' ? 0 : role === 'S' && classOf[label] === GENE ? 3 : -3));
  const { slots } = WeightTable.pack(hashes, Float32Array.from(words.flatMap(() => row)), roles.length, 0);
  const edges = Float64Array.from(topology.to, (label) =>
    label === 0 ? 0 : roles[label] === 'S' && classOf[label] === GENE ? -2 : -9,
  );
  return { header, arrays: { 'slots/0': slots, 'edges/0': edges } };
}

const tagger = taggerOf(['CAT', 'ZOF1', 'Wuxin', 'QQQ7']);
const full = dictionaryOf([['CAT'], ['ZOF1', 'Wuxin', 'lamp']]);
const lean = dictionaryOf([['CAT'], ['ZOF1']]);

function learn(...texts) {
  const documents = texts.map((text, i) => ({ id: String(i), text }));
  return Object.fromEntries(learnUse(documents, tagger, full, lean, SETTINGS));
}

const record = (key, seen, asGene, genes = []) => ({ [MEMORY_MARKS.used + key]: { seen, asGene, asFamily: 0, genes } });

test('each abstract counts once, and as a gene if the string is ever one there', () => {
  expect(learn('The cat lacks CAT and more CAT.', 'A cat sat by a cat.', 'We saw the cat.')).toEqual(
    record('cat', 3, 1),
  );
});

test('a string of one abstract is forgotten', () => {
  expect(learn('We saw ZOF1 and ZOF1.')).toEqual({});
  expect(learn('We saw ZOF1.', 'They saw ZOF1.')).toEqual(record('zof1', 2, 2));
});

test('a name that the lean dictionary lacks keeps its gene, even from one abstract', () => {
  expect(learn('We saw Wuxin there.')).toEqual(record('wuxin', 1, 1, [[2, 1]]));
});

test('such a name keeps no gene where it is an ordinary word', () => {
  expect(learn('The lamp was lit.', 'We lit a lamp.')).toEqual(record('lamp', 2, 0));
});

test('a string that no dictionary knows gets no record', () => {
  expect(learn('We saw QQQ7.', 'They saw QQQ7.')).toEqual({});
});
