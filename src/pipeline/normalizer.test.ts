import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspace } from '../cli/test-support.js';
import { InputError, UsageError } from '../errors.js';
import { documentFromText } from '../formats/prose.js';
import { pubmedArticle, pubmedSet, readAll } from '../formats/test-support.js';

import { explain } from './explain.js';
import { LIMITS } from '../formats/limits.js';
import { createNormalizer, loadResources } from './resources.js';

const resources = await loadResources();
const normalizer = createNormalizer(resources);

const normalize = (text, options = {}) => normalizer.normalize(documentFromText(text), options);
const symbols = ({ genes }) => genes.map(({ symbol }) => symbol).sort();
const mentionsOf = ({ mentions }, text) => mentions.filter((mention) => mention.text === text);

describe('spelling', () => {
  test.each([
    [
      'Human macrophages secreted TNF‐α and IL‑1β.',
      'Human macrophages secreted TNF-alpha and IL-1beta.',
      ['IL1B', 'TNF'],
    ],
    ['Human T\u00A0cells make IFN\u00AD–γ.', 'Human T cells make IFN-gamma.', ['IFNG']],
    ['The human ＢＲＣＡ２ gene and ﬁbronectin.', 'The human BRCA2 gene and fibronectin.', ['BRCA2', 'FN1']],
  ])('%s is read as its ASCII', (unicode, ascii, expected) => {
    expect(normalize(unicode).genes).toEqual(normalize(ascii).genes);
    expect(symbols(normalize(unicode))).toEqual(expected);
  });

  test.each([
    ['Human lung tumours with <i>KRAS</i><sup>G12C</sup> mutations responded.', 'KRAS'],
    ['In human fibroblasts, p27<sup>Kip1</sup> protein accumulated.', 'CDKN1B'],
    ['Patients had more FOXP3<sup>hi</sup> cells in their blood.', 'FOXP3'],
  ])('raised text in %s does not hide %s', async (title, symbol) => {
    const { documents } = await readAll(pubmedSet(pubmedArticle(1, `<ArticleTitle>${title}</ArticleTitle>`)));
    expect(symbols(normalizer.normalize(documents[0]))).toEqual([symbol]);
  });
});

test.each([
  ['Human type 5 adenylyl cyclase is abundant in the heart.', 'ADCY5'],
  ['Human separase cleaves a subunit of cohesin.', 'ESPL1'],
])('a name in other words than the dictionary has is found in "%s"', (text, symbol) => {
  const { genes, rejectedGenes } = normalize(text);
  expect(symbols({ genes: [...genes, ...rejectedGenes] })).toContain(symbol);
});

describe('composites', () => {
  test.each([
    ['Human keratinocytes phosphorylated SMAD2/3 within minutes.', ['SMAD2', 'SMAD3']],
    ['Human monocytes expressed TLR-2 and -4.', ['TLR2', 'TLR4']],
    ['We sequenced the human genes FGFR1-FGFR3 in each patient.', ['FGFR1', 'FGFR2', 'FGFR3']],
    ['The EML4-ALK fusion gene was found in four patients.', ['ALK', 'EML4']],
  ])('%s', (text, expected) => {
    expect(symbols(normalize(text))).toEqual(expected);
  });

  test('give a mention for each gene, at one place', () => {
    const result = normalize('Human keratinocytes phosphorylated SMAD2/3 within minutes.');
    expect(mentionsOf(result, 'SMAD2/3').map(({ geneId }) => geneId)).toEqual(['4087', '4088']);
  });
});

describe('abbreviations', () => {
  test.each([
    ['Human glucocorticoid receptor (GR) is found in tumours. GR expression was high.', ['NR3C1']],
    ['Human glutathione reductase (GR) is found in tumours. GR expression was high.', ['GSR']],
    ['Human GR (glutathione reductase) is found in tumours. GR expression was high.', ['GSR']],
    ['Human amphiregulin (AR) was raised in patients.', ['AREG']],
    ['The estimated glomerular filtration rate (eGFR) fell in patients.', []],
  ])('%s', (text, expected) => {
    expect(symbols(normalize(text))).toEqual(expected);
  });
});

describe('species', () => {
  const MOUSE = 'Mice that lack the Foxp2 gene squeak less. Murine Foxp2 is expressed in the mouse striatum.';

  test("a gene that follows another species' name is not the human one", () => {
    expect(symbols(normalize('Human PTEN was lost, unlike the yeast Rad51 protein.'))).toEqual(['PTEN']);
  });

  test("another species' gene is marked and not reported", () => {
    const result = normalize(MOUSE);
    expect(result.genes).toEqual([]);
    expect(mentionsOf(result, 'Foxp2').map(({ reason }) => reason)).toEqual(['nonhuman', 'nonhuman']);
  });

  test('keepNonhuman counts it as the human gene', () => {
    expect(symbols(normalize(MOUSE, { keepNonhuman: true }))).toEqual(['FOXP2']);
  });
});

test('added names are found where the tagger sees nothing, and blocked ones are rejected', async () => {
  const text = 'In human cells, the quiet lodger binds BRCA1 and PTEN.';
  const { path } = workspace({ 'names.csv': 'name,gene,action\nquiet lodger,MDM2,add\nbrca-1,,block\n' });
  const result = createNormalizer(await loadResources({ names: path('names.csv') })).normalize(documentFromText(text));
  expect(symbols(normalize(text))).toEqual(['BRCA1', 'PTEN']);
  expect(symbols(result)).toEqual(['MDM2', 'PTEN']);
  expect(mentionsOf(result, 'BRCA1')).toMatchObject([{ accepted: false, reason: 'blocked' }]);
});

test("given mentions replace the tagger's, and their IDs are ignored", () => {
  const document = documentFromText('In human β cells, PTEN binds BRCA1 in diabetes.');
  const at = (name, kind) => {
    const start = document.text.indexOf(name);
    return { start, end: start + name.length, kind, geneIds: ['1'] };
  };
  const annotations = [at('PTEN', 'gene'), at('diabetes', 'other')];
  const { mentions } = normalizer.normalize({ ...document, annotations }, { givenMentions: true });
  expect(mentions).toMatchObject([{ text: 'PTEN', geneId: '5728', accepted: true }]);
  expect(symbols(normalizer.normalize({ ...document, annotations }))).toEqual(['BRCA1', 'PTEN']);
});

test.each([{}, { keepNonhuman: true }])('a threshold moves genes and leaves mentions alone, with %j', (options) => {
  const text = 'Mice that lack the Foxp2 gene squeak less, as do mice without murine Pten.';
  const own = normalize(text, options);
  const all = [...own.genes, ...own.rejectedGenes];
  expect(all).toHaveLength(2);
  for (const threshold of [0, 0.99, 1]) {
    const { genes, mentions } = normalize(text, { ...options, threshold });
    expect(genes).toEqual(all.filter(({ confidence }) => confidence >= threshold));
    expect(mentions).toEqual(own.mentions);
  }
});

test('a wrong threshold and an endless text are refused', () => {
  expect(() => normalize('p53', { threshold: NaN })).toThrow(UsageError);
  expect(() => normalizer.normalize({ id: 'x', text: 'a'.repeat(LIMITS.textLength + 1) })).toThrow(InputError);
});

const PIECES = [
  ...'p53 ERK1/2 IL-1 -2 and MMP TNF α β κB II receptor kinase human mouse hTERT miR-21 AR (AR) V600E the of'.split(
    ' ',
  ),
  ...['tumor necrosis factor', 'androgen receptor', 'METHODS: ', 'constructor', '__proto__', '1-999', '. '],
  ...[' ', ' ', ' ', '\n', '\n\n', '\t', '\0', '\uD83E', '\u0301', '\u00AD', '\u200B', '\uFEFF'],
  ...'()[]-/,;+²½ﬁ±🧬中ß',
];
const texts = fc
  .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom('', ' ')), { maxLength: 40, size: 'max' })
  .map((pieces) => pieces.flat().join(''));

describe.each(['default', 'paper'])('on any text, the %s model', async (model) => {
  const files = model === 'default' ? resources : await loadResources({ model });
  const used = createNormalizer(files);

  test('gives mentions that slice the text, in order, and an explanation of each', () => {
    const spans = fc.array(fc.tuple(fc.nat(60), fc.nat(12)), { maxLength: 3 });
    fc.assert(
      fc.property(texts, spans, fc.boolean(), (text, marked, givenMentions) => {
        const document = documentFromText(text);
        const superscripts = marked
          .map(([start, length]) => ({ start, end: start + length }))
          .filter(({ end }) => end <= text.length)
          .sort((a, b) => a.start - b.start);
        const annotations = superscripts.map((span) => ({ ...span, kind: 'gene' as const, geneIds: [] }));
        const input = { ...document, ...(givenMentions ? { annotations } : { superscripts }) };
        const { result, mentions } = explain(used, input, { givenMentions });
        expect(result).toEqual(used.normalize(input, { givenMentions, withText: true }));
        expect(mentions).toMatchObject(result.mentions);
        result.mentions.forEach(({ start, end, text: found, confidence, accepted, reason, geneId }, i) => {
          expect(start).toBeGreaterThanOrEqual(result.mentions[i - 1]?.start ?? 0);
          expect(end).toBeGreaterThan(start);
          expect(found).toBe(document.text.slice(start, end));
          expect(confidence >= 0 && confidence <= 1).toBe(true);
          expect(accepted).toBe(reason === undefined);
          if (accepted) expect(result.genes.map((gene) => gene.geneId)).toContain(geneId);
        });
        for (const { confidence } of [...result.genes, ...result.rejectedGenes]) {
          expect(confidence >= 0 && confidence <= 1).toBe(true);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('gives a result that depends neither on the ID nor on earlier documents', () => {
    const documents = fc.sample(texts, { seed: 2, numRuns: 100 }).map((text) => documentFromText(text));
    const fresh = createNormalizer(files);
    const expected = documents.map((document) => fresh.normalize(document));
    const backwards = documents
      .toReversed()
      .map((document) => used.normalize({ ...document, id: '9501', pmid: '9501' }));
    expect(expected.flatMap(({ genes }) => genes)).not.toEqual([]);
    expect(backwards.reverse()).toEqual(expected.map((result) => ({ ...result, id: '9501', pmid: '9501' })));
  });
});
