import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runBatch } from '../batch/batch.js';
import { LIMITS } from '../formats/limits.js';
import { DEFAULT_MAX_TYPES } from '../text/tokens.js';
import { createNormalizer, loadResources } from './resources.js';

const resources = await loadResources();

const DOCUMENTS = [
  'Tumor necrosis factor (TNF) induced IL-6 in human monocytes. TNF also raised SMAD2/3.',
  'The androgen receptor (AR) gene on Xq12 was mutated in patients.',
  'Aortic regurgitation (AR) was mild. AR worsened in two patients.',
  'Amphiregulin (AR) binds EGFR in human keratinocytes.',
  'Mouse Trp53 and Mdm2 were deleted in mice.',
  'Human p53 binds MDM2, and p21 maps to chromosome 6.',
  'A cyclin-dependent kinase inhibitor, p21, rose with TNF‐α and hepatic growth factor receptor.',
  'Nothing was found.',
  '',
  'BRCA1',
].map((text, i) => ({ id: `d${i}`, text }));

const aloneWith = (options) => DOCUMENTS.map((document) => createNormalizer(resources).normalize(document, options));
const alone = aloneWith({});
const resultsOf = (normalizer, documents, options = {}) =>
  normalizer.analyseAll(documents, options).map(({ result }) => result);

test.each([{}, { keepNonhuman: true }])('any batch gives each document its result alone, with %j', (options) => {
  const expected = aloneWith(options);
  expect(expected.flatMap(({ genes }) => genes)).not.toEqual([]);
  const normalizer = createNormalizer(resources);
  fc.assert(
    fc.property(fc.array(fc.nat(DOCUMENTS.length - 1), { maxLength: 12 }), (picks) => {
      expect(
        resultsOf(
          normalizer,
          picks.map((i) => DOCUMENTS[i]),
          options,
        ),
      ).toEqual(picks.map((i) => expected[i]));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('results stay the same while the vocabulary overflows, and after it is emptied', () => {
  const normalizer = createNormalizer(resources);
  const filler = { id: 'filler', text: Array.from({ length: DEFAULT_MAX_TYPES }, (_, i) => 1000 + i).join(' ') };
  const [first, ...rest] = DOCUMENTS;
  expect(resultsOf(normalizer, [first, filler, ...rest]).toSpliced(1, 1)).toEqual(alone);
  expect(resultsOf(normalizer, DOCUMENTS.toReversed())).toEqual(alone.toReversed());
}, 30_000);

test('an over-long record costs a batch only itself', () => {
  const long = { id: 'long', text: 'a'.repeat(LIMITS.textLength + 1) };
  const deletion = { id: '7', pmid: '7', deleted: true } as const;
  const normalizer = createNormalizer(resources);
  const outcome = runBatch(normalizer, {}, [DOCUMENTS[0], long, deletion, DOCUMENTS[1]]);
  expect(outcome.results).toEqual([alone[0], deletion, alone[1]]);
  expect(outcome).toMatchObject({ documents: 2, deletions: 1, failures: [expect.stringMatching(/^long: .*limit/)] });
});

test('records that share an ID keep their own results', () => {
  const { results } = runBatch(
    createNormalizer(resources),
    {},
    DOCUMENTS.map(({ text }) => ({ id: 'same', text })),
  );
  expect(results).toEqual(alone.map((result) => ({ ...result, id: 'same' })));
});
