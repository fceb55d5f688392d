import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { InputError } from '../errors.js';
import { LIMITS } from './limits.js';
import { documentFromText, INPUT_FORMATS, listInputFiles, readDocuments } from './read.js';
import { collect, inMemory, pubmedArticle, pubmedSet, readAll, SAMPLE_TEXTS, SAMPLES } from './test-support.js';

const inPieces = (bytes: Buffer, size: number) =>
  Readable.from(
    Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    ),
  );

describe.each(Object.entries(SAMPLES))('%s', (_format, sample) => {
  it('gives the same text, passages and labels as every other format', async () => {
    const { documents, ...rest } = await readAll(sample, 'saved-as.txt');
    expect(rest).toEqual({ deletions: [], problems: [], warnings: [] });
    expect(documents).toMatchObject([
      {
        id: '11',
        pmid: '11',
        text: SAMPLE_TEXTS[0],
        passages: [
          { type: 'title', start: 0, end: 25 },
          { type: 'abstract', start: 26, end: SAMPLE_TEXTS[0].length },
        ],
        labels: [{ start: 26, end: 31 }],
      },
      { id: '12', pmid: '12', text: SAMPLE_TEXTS[1] },
    ]);
  });

  it('reads the same however it was saved', async () => {
    const clean = await readAll(sample);
    for (const saved of [
      `\uFEFF${sample}`,
      sample.replaceAll('\n', '\r\n'),
      sample.replaceAll('\n', '\r'),
      `\n\n${sample}\n\n`,
      gzipSync(sample),
    ]) {
      expect(await readAll(saved)).toEqual(clean);
    }
  });

  it('reads the same wherever the stream is cut into chunks', async () => {
    // Blank lines push the second record past the start that is read at once.
    const padded = sample.replace(
      /\n(?=<PubmedArticle><MedlineCitation><PMID Version="1">12|<document><id>12|<article>|12\b|PMID- 12|TY|Only|\{)|(?<=\]\},|\n {2}\},)/,
      '\n'.repeat(66_000),
    );
    const bytes = Buffer.from(padded);
    const pieces = [bytes.subarray(0, 65_900), ...(await collect<Buffer>(inPieces(bytes.subarray(65_900), 1)))];
    const { documents } = await readAll(Readable.from(pieces));
    expect(documents.map(({ text }) => text)).toEqual(SAMPLE_TEXTS);
  });

  it('answers any damage with records or a one-line InputError', async () => {
    const insert = fc.constantFrom(
      '',
      '<',
      '>',
      '"',
      '&',
      '\n',
      '\t',
      '{',
      ']',
      '|',
      '<!--',
      '<![CDATA[',
      '</',
      '\\',
      '-9',
      'null',
      '𝛃',
      '\x1b',
    );
    const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(12), insert), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(
      edits,
      fc.option(fc.constantFrom(...INPUT_FORMATS), { nil: undefined, freq: 2 }),
      async (changes, format) => {
        const damaged = changes.reduce(
          (text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut),
          sample,
        );
        const { documents, problems, failure } = await readAll(damaged, 'in', format);
        if (failure) expect(failure).toBeInstanceOf(InputError);
        for (const message of [...problems, failure?.message ?? 'in: '])
          expect(message).toMatch(/^in(, line \d+)?: \P{Cc}*$/u);
        for (const { text, passages = [], labels = [], superscripts = [], annotations = [] } of documents) {
          expect(text).not.toMatch(/[\r\n]/);
          for (const { start, end } of [...passages, ...labels, ...superscripts, ...annotations]) {
            expect(Number.isInteger(start) && start >= 0 && start < end && end <= text.length).toBe(true);
          }
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('a bad record is reported with its line, and its neighbours are kept', () => {
  it.each([
    ['{"id":1,"text":"a"}\n{"id":2,"text":\n{"id":3,"text":"c"}', 'in, line 2: is not valid JSON'],
    ['{"id":1,"text":"a"}\n{"id":2,"text":{}}\n{"id":3,"text":"c"}', /line 2: .* must be strings/],
    ['1|t|a\n\n2|t|b\n2 0 1 b Gene\n\n3|t|c', /line 3: line 4 is no tab-separated annotation/],
    ['1|t|a\n\n2|a|b\n\n3|t|c', /line 3: .* must start with/],
    ['PMID- 1\nTI  - a\n\nPMID- x\nTI  - b\n\nPMID- 3\nTI  - c', 'in, line 4: "x" is not a PMID'],
    ['PMID- 1\nOWN - NLM\nTI  - a\n\nOWN - NLM\nTI  - b\n\nPMID- 3\nTI  - c', 'in, line 5: the record has no PMID'],
    ['id,title,abstract\n1,a,b\n2,a,b, and c\n3,a,b', /line 3: the row has 4 cells, not 3/],
    ['[{"id":1,"passages":[]},\n{"id":2,"passages":3},\n{"id":3,"passages":[]}]', /line 2: .* no "passages"/],
    [
      '<collection><document><id>1</id></document>\n<document><id>2</document>\n<document><id>3</id></document></collection>',
      /line 2: malformed XML/,
    ],
  ])('%j', async (content, message) => {
    const { documents, problems, failure } = await readAll(content);
    expect([documents.map(({ id }) => id), problems.length, failure]).toEqual([['1', '3'], 1, undefined]);
    expect(problems[0]).toMatch(message);
    await expect(collect(readDocuments(inMemory(content)))).rejects.toThrow(message);
  });
});

describe('a file that ends early', () => {
  const whole = pubmedSet(
    ...Array.from({ length: 6000 }, (_, index) =>
      pubmedArticle(index + 1, `<ArticleTitle>${index ** 3}</ArticleTitle>`),
    ),
  );
  const packed = gzipSync(whole);

  it.each([
    ['cut gzip', packed.subarray(0, packed.length >> 1), /gzip data is cut short/, 2500],
    ['gzip without its checksum', packed.subarray(0, -4), /gzip data is cut short/, 6000],
    ['corrupt gzip', Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8, 1)]), /gzip data is corrupt/, 5000],
    ['cut XML', whole.slice(0, whole.indexOf('>101<')), /line 103: the XML is cut short/, 100],
    ['XML cut between records', whole.slice(0, whole.lastIndexOf('</')), /XML is cut short/, 6000],
    ['cut JSON', SAMPLES.PubTator3.slice(0, -30), /JSON is cut short/, 1],
    ['an unclosed quote', 'id,text\n1,a\n2,"b\n3,c', /line 3: a quote opens/, 1],
  ])('%s throws after the records before the fault', async (_what, content, message, least) => {
    const { documents, problems, failure } = await readAll(content);
    expect(failure?.message).toMatch(message);
    expect(problems).toEqual([]);
    expect(documents.length).toBeGreaterThanOrEqual(least);
  });

  it('is not gzip of several members, or padded with zeros', async () => {
    const content = Buffer.concat([gzipSync('1|t|a\n'), gzipSync('2|t|b\n'), Buffer.alloc(200_000)]);
    const { documents, failure } = await readAll(inPieces(content, 7001));
    expect([documents.length, failure]).toEqual([2, undefined]);
  });
});

describe('near misses', () => {
  it.each([
    ['', /is empty/],
    [gzipSync(' \n'), /is empty/],
    ['%PDF-1.7\n', /is a PDF/],
    ['PK\x03\x04', /zip archive or an Office file/],
    [Buffer.from('\uFEFFid,text', 'utf16le'), /UTF-16 text; save it as UTF-8/],
    ['<!DOCTYPE html><html><pre>&lt;PubmedArticle&gt;', /saved web page/],
    ['<eFetchResult><ERROR>No such ID</ERROR></eFetchResult>', /error reply .*"No such ID"/],
    ['<?xml version="1.0"?><rss></rss>', /root <rss>/],
    ['Fetched today\n<PubmedArticleSet></PubmedArticleSet>', /holds markup/],
    ['@article{key,\n title={PTEN}}', /BibTeX/],
    ['PMID\n123\n456\n', /list of PMIDs/],
    ['1. J Test. 2020.\n\nA title.\n\nPMID: 123', /display text/],
    ['a\tb\tc\td\ne\tf\tg\th', /table without known columns/],
  ])('%j is explained', async (content, message) => {
    const { documents, failure } = await readAll(content);
    expect(documents).toEqual([]);
    expect(failure?.message).toMatch(message);
  });

  it('reads a table without abstracts, with a warning', async () => {
    const { documents, warnings } = await readAll('PMID,Title,Authors\n"7","PTEN loss","Doe J, Roe R"\n');
    expect(documents).toMatchObject([{ pmid: '7', text: 'PTEN loss' }]);
    expect(warnings).toEqual([expect.stringContaining('has no abstracts')]);
  });

  it.each(['pmid,abstract\n', pubmedSet()])('warns that %j has no records', async (content) => {
    expect((await readAll(content)).warnings).toEqual(['in: holds no records']);
  });

  it('reads a PMID whose digits a spreadsheet has grouped', async () => {
    expect((await readAll('pmid;abstract\n12.345.678;a')).documents).toMatchObject([{ pmid: '12345678' }]);
  });

  it('warns of text that is not UTF-8', async () => {
    expect((await readAll(Buffer.from('Sjögren', 'latin1'))).warnings).toEqual([expect.stringContaining('UTF-8')]);
  });
});

describe('limits', () => {
  const titled = (title: string) => pubmedArticle(2, `<ArticleTitle>${title}</ArticleTitle>`);
  const nested = (tag: string, depth: number) => `${`<${tag}>`.repeat(depth)}x${`</${tag}>`.repeat(depth)}`;

  it.each([
    ['a long text', 'x'.repeat(LIMITS.textLength + 1), /longer than the limit/],
    ['deep italics', nested('i', 50_000), /levels deep/],
    ['deep MathML', nested('mrow', 50_000), /levels deep/],
  ])('skips %s', async (_what, title, message) => {
    const { documents, problems } = await readAll(pubmedSet(titled(title), titled(nested('mrow', 150))));
    expect(documents).toMatchObject([{ text: 'x' }]);
    expect(problems).toEqual([expect.stringMatching(message)]);
  });

  it.each(['<PubmedArticleSet><PubmedArticle>', '{"text":"', '{"documents":[{"id":"', '1|t|', 'id,text\n1,"', 'word'])(
    'stops reading an endless record after %j',
    async (start) => {
      const filler = Buffer.alloc(2 ** 16, 'a');
      function* endless() {
        yield Buffer.from(start);
        for (;;) yield filler;
      }
      expect((await readAll(Readable.from(endless()))).failure?.message).toMatch(/larger than the limit of 16 MB/);
    },
  );

  it('refuses deep JSON', async () => {
    expect((await readAll(`{"passages":${'['.repeat(9999)}`)).failure?.message).toMatch(/levels deep/);
  });
});

describe('plain text', () => {
  it('joins a title and an abstract by one space, and is named after its file', async () => {
    const { documents } = await readAll(gzipSync('A title.\r\n\r\nIt wraps \r\n here.\r\n'), 'folder/123.txt.gz');
    expect(documents).toEqual([
      {
        id: '123',
        text: 'A title. It wraps here.',
        passages: [
          { type: 'title', start: 0, end: 8 },
          { type: 'abstract', start: 9, end: 23 },
        ],
      },
    ]);
  });

  it('drops formatting tags but keeps comparisons', async () => {
    const [document] = (await readAll('<i>BRAF</i><sup>V600E</sup> and TNF-&alpha; (p<0.05, n>3; R&D)')).documents;
    expect(document).toMatchObject({
      text: 'BRAFV600E and TNF-α (p<0.05, n>3; R&D)',
      superscripts: [{ start: 4, end: 9 }],
    });
  });

  it("keeps a string's own offsets, and takes no symbol for a label", () => {
    const { text, labels } = documentFromText(' RESULTS were\r\nmet. BRCA: <i>up</i>. METHODS: none', 'x');
    expect(text).toBe(' RESULTS were  met. BRCA: <i>up</i>. METHODS: none');
    expect(labels!.map(({ start, end }) => text.slice(start, end))).toEqual(['<i>', '</i>', 'METHODS:']);
  });
});

it('reads a folder by name, without hidden files and checksums, and counts the stored bytes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'genepin-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'b'));
  expect(() => listInputFiles([folder])).toThrow(/holds no files/);
  for (const name of ['c.txt', 'a.txt', 'b/x.txt', '.hidden', 'a.txt.md5']) writeFileSync(join(folder, name), 'text');
  let bytes = 0;
  const records = await collect(readDocuments(folder, { onBytes: (count) => (bytes += count) }));
  expect([records.map(({ id }) => id), bytes]).toEqual([['a', 'x', 'c'], 12]);
  expect(() => listInputFiles([join(folder, 'gone')])).toThrow(/gone: no such file/);
});
