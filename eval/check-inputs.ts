// Checks that every real input file is read right, against counts and text that xmllint or a plain search gives.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { decodeXML } from 'entities/decode';
import type { Document } from '../src/formats/document.js';
import { RESULT_SCHEMA, type Result } from '../src/formats/result.js';
import { readAll, type Reading } from '../src/formats/test-support.js';
import { createWriter } from '../src/formats/write.js';
import { dataPath } from './data.js';

interface Sample extends Reading {
  name: string;
  content: string;
}

const NEAR_MISSES: Record<string, RegExp> = {
  'eutils_error_esummary.xml': /error reply from NCBI/,
  'html_escaped_in_pre.xml': /saved web page/,
  'html_pmfetch_asn1.html': /ASN\.1/,
};

const CHECKS: Record<string, (sample: Sample) => void> = {
  'pubmed-xml': checkPubmedXml,
  medline: (sample) => checkTagged(sample, /^PMID- /gm),
  'near-misses': (sample) => checkTagged(sample, /^TY {2}- /gm),
  'pubmed-csv': ({ content, documents, warnings }) => {
    same(
      'PMIDs',
      documents.map(({ pmid }) => pmid),
      content.match(/(?<=^")\d+(?=",)/gm),
    );
    same('warns of missing abstracts', /no abstracts/.test(warnings.join()), true);
  },
  pubtator: checkPubtator,
  'bioc-xml': ({ content, documents }) => {
    const kept = '//passage[not(infon[@key="section_type"]="REF")]';
    same('documents', documents.length, Number(xpath(content, 'count(//document)')));
    same(
      'annotations',
      annotationTexts(documents),
      xpath(content, `${kept}/annotation/text/text()`).split('\n').filter(Boolean).sort(),
    );
    keepsText(documents, xpath(content, `${kept}/text/text()`));
  },
  'bioc-json': checkBiocJson,
  jats: ({ content, documents }) => {
    same(
      'PMID',
      documents.map(({ pmid }) => pmid),
      [xpath(content, 'string(//article-id[@pub-id-type="pmid"])').trim()],
    );
    const apart =
      'ancestor::label or ancestor::fig or ancestor::table-wrap or ancestor::tex-math or ancestor::supplementary-material';
    keepsText(documents, xpath(content, `//body//p//text()[not(${apart})]`));
    const cited = xpath(content, 'string(//ref-list//article-title)').trim();
    same('holds a cited title', documents[0].text.includes(cited), false);
  },
};

let failures = 0;
let current = '';

function same(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got === wanted) return;
  failures++;
  console.error(`FAIL ${current}: ${what}: ${got?.slice(0, 200)}, expected ${wanted?.slice(0, 200)}`);
}

function xmllint(xml: string, ...options: string[]): string {
  return execFileSync('xmllint', ['--nonet', '--nowarning', ...options, '-'], {
    input: xml,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });
}

function xpath(xml: string, expression: string): string {
  const isEmpty = expression.includes('text()') && Number(xmllint(xml, '--xpath', `count(${expression})`)) === 0;
  return isEmpty ? '' : decodeXML(xmllint(xml, '--xpath', expression));
}

/** Every character of `source` but white space must be in the documents, in order. */
function keepsText(documents: Document[], source: string): void {
  const text = documents.map((document) => document.text).join('');
  const wanted = source.replace(/[\s\p{Cc}]/gu, '');
  let found = 0;
  for (let index = 0; index < text.length; index++) if (text[index] === wanted[found]) found++;
  same('text lost', wanted.slice(found, found + 80), '');
}

function annotationTexts(documents: Document[]): string[] {
  return documents
    .flatMap(({ text, annotations = [] }) => annotations.map(({ start, end }) => text.slice(start, end)))
    .sort();
}

function countAbstracts(documents: Document[]): number {
  return documents.filter(({ passages = [] }) => passages.some(({ type }) => type === 'abstract')).length;
}

function checkPubmedXml({ name, content, documents, deletions }: Sample): void {
  const rows = readFileSync(dataPath('inputs/pubmed-xml-counts.tsv'), 'utf8').split('\n');
  const [records, pmids, abstracts, deleted] =
    rows
      .find((row) => row.startsWith(`${name}\t`))
      ?.split('\t')
      .slice(1)
      .map(Number) ?? [];
  const standIns = Number(
    xpath(content, 'count(//MedlineCitation[not(Article/Abstract)][OtherAbstract[not(@Language!="eng")]])'),
  );
  same(
    'records, PMIDs, abstracts, deletions',
    [documents.length, new Set(documents.map(({ pmid }) => pmid)).size, countAbstracts(documents), deletions.length],
    [records, pmids, abstracts + standIns, deleted],
  );
  same(
    'own PMIDs',
    documents.map(({ pmid }) => pmid),
    xpath(content, '//PMID[parent::MedlineCitation or parent::BookDocument]/text()').match(/\d+/g),
  );
  keepsText(documents, xpath(content, '//text()[ancestor::ArticleTitle or ancestor::AbstractText[parent::Abstract]]'));
}

function checkTagged({ content, documents }: Sample, firstLine: RegExp): void {
  same('records', documents.length, content.match(firstLine)?.length);
  const records = content.split(firstLine);
  same('abstracts', countAbstracts(documents), records.filter((record) => /^AB {2}- /m.test(record)).length);
  const fields = content.match(/(?<=^(?:TI|AB) {2}- ).*(?:\r?\n {6}.*)*/gm) ?? [];
  keepsText(documents, fields.join('').replace(/<\/?(?:i|b|sub|sup)>|&\w+;/g, ''));
}

function checkPubtator({ name, content, documents }: Sample): void {
  same(
    'PMIDs',
    documents.map(({ id }) => id),
    content.match(/^\d+(?=\|t\|)/gm),
  );
  const listed = [...content.matchAll(/^(\d+)\t(\d+)\t(\d+)\t([^\t]*)/gm)];
  const lengths = new Map(documents.map(({ id, text }) => [id, text.length]));
  // PubTator Central also lists the annotations of full text that the file does not hold.
  const rows = listed.filter((row) => Number(row[3]) <= (lengths.get(row[1]) ?? 0));
  const texts = annotationTexts(documents);
  // PubTator3 writes a concept's name in place of the mention.
  if (name.startsWith('pubtator3'))
    same(
      'lengths',
      texts.map(({ length }) => length).sort(),
      rows.map((row) => Number(row[3]) - Number(row[2])).sort(),
    );
  else {
    const isListed = (id: string, start: number, mention: string): boolean =>
      listed.some((row) => row[1] === id && row[4] === mention && Math.abs(Number(row[2]) - start) <= 20);
    const strays = documents.flatMap(({ id, text, annotations = [] }) =>
      annotations.filter(({ start, end }) => !isListed(id, start, text.slice(start, end))),
    );
    same('annotations that do not slice to their text', strays, []);
    same('places 99% of the annotations', texts.length >= 0.99 * rows.length, true);
  }
}

function checkBiocJson({ content, documents }: Sample): void {
  type Passage = { text: string; infons: Record<string, string>; annotations: { text: string }[] };
  const collection = JSON.parse(content) as Record<string, { passages: Passage[] }[]>;
  const listed = collection.documents ?? collection.PubTator3;
  const passages = listed
    .flatMap((document) => document.passages)
    .filter(({ infons }) => infons.section_type !== 'REF');
  same('documents', documents.length, listed.length);
  same(
    'annotations',
    annotationTexts(documents),
    passages.flatMap(({ annotations }) => annotations.map(({ text }) => text)).sort(),
  );
  keepsText(documents, passages.map(({ text }) => text).join(''));
}

/** Stands in for the pipeline: each word that looks like a symbol is a gene. */
function symbolsAsGenes({ id, pmid, text }: Document): Result {
  const gene = { geneId: '1', confidence: 1 };
  const mentions = [...text.matchAll(/\b[A-Z]{2,}\d+\b/g)].map(({ index, 0: word }) => ({
    ...gene,
    start: index,
    end: index + word.length,
    text: word,
    accepted: true,
  }));
  return {
    id,
    pmid,
    schema: RESULT_SCHEMA,
    model: 'none',
    dictionary: 'none',
    genes: [{ ...gene, symbol: 'A1BG' }],
    rejectedGenes: [],
    mentions,
  };
}

async function checkRoundTrips(documents: Document[]): Promise<void> {
  const results = documents.map(symbolsAsGenes);
  const spansOf = (spans: { start: number; end: number }[] = []): number[] =>
    spans.flatMap(({ start, end }) => [start, end]);
  for (const format of ['bioc-xml', 'bioc-json', 'pubtator'] as const) {
    const writer = createWriter(format);
    const records = documents.map((document, index) => writer.record(document, results[index]));
    const written = writer.header + records.join(writer.separator) + writer.footer;
    // Throws if the file is not valid.
    if (format === 'bioc-xml') xmllint(written, '--noout', '--dtdvalid', dataPath('inputs/dtd/BioC.dtd'));
    const readBack = (await readAll(written)).documents;
    const textsOf = (list: Document[]): string[] =>
      list.map(({ id, text }) => `${id} ${text.replace(/\p{Cc}/gu, ' ')}`);
    same(`${format} texts`, textsOf(readBack), textsOf(documents));
    same(
      `${format} spans`,
      readBack.map(({ annotations }) => spansOf(annotations)),
      results.map(({ mentions }) => spansOf(mentions)),
    );
  }
}

for (const [folder, check] of Object.entries(CHECKS)) {
  for (const file of readdirSync(dataPath('inputs', folder))) {
    current = `${folder}/${file}`;
    const bytes = readFileSync(dataPath('inputs', current));
    const reading = await readAll(bytes, file);
    if (file in NEAR_MISSES) same('is explained', NEAR_MISSES[file].test(reading.failure?.message ?? ''), true);
    else {
      same('errors', [...reading.problems, reading.failure?.message].filter(Boolean), []);
      check({ ...reading, name: file, content: (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString() });
      await checkRoundTrips(reading.documents);
    }
    console.log(`${current}\t${reading.documents.length} documents`);
  }
}
console.log(failures === 0 ? 'Every input file is read right.' : `${failures} checks failed.`);
process.exitCode = failures === 0 ? 0 : 1;
