import type { Deletion, Document } from './document.js';
import { readDocuments, type InputFormat } from './read.js';

/** Everything that reading a file gave. */
export interface Reading {
  documents: Document[];
  deletions: Deletion[];
  problems: string[];
  warnings: string[];
  failure?: Error;
}

export function inMemory(content: string | Uint8Array, name = 'in'): { name: string; content: Uint8Array } {
  return { name, content: typeof content === 'string' ? Buffer.from(content) : content };
}

export async function readAll(
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
  name = 'in',
  format?: InputFormat,
): Promise<Reading> {
  const reading: Reading = { documents: [], deletions: [], problems: [], warnings: [] };
  const records = readDocuments(typeof content === 'string' ? inMemory(content, name) : { name, content }, {
    format,
    onProblem: (error) => reading.problems.push(error.message),
    onWarning: (message) => reading.warnings.push(message),
  });
  try {
    for await (const record of records) {
      if ('deleted' in record) reading.deletions.push(record);
      else reading.documents.push(record);
    }
  } catch (error) {
    reading.failure = error as Error;
  }
  return reading;
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function pubmedArticle(pmid: number, article: string, after = ''): string {
  const citation = `<PMID Version="1">${pmid}</PMID><Article>${article}</Article>${after}`;
  return `<PubmedArticle><MedlineCitation>${citation}</MedlineCitation></PubmedArticle>`;
}

export function pubmedSet(...records: string[]): string {
  return `<?xml version="1.0"?>\n<PubmedArticleSet>\n${records.join('\n')}\n</PubmedArticleSet>\n`;
}

const TITLE = 'Loss of PTEN in 𝛃 cells.';
const ABSTRACT = 'AIMS: We asked whether TGF-β, "a cytokine", acts; it does.';
const BIOC_PASSAGES = [
  { infons: { type: 'title' }, offset: 0, text: TITLE },
  { infons: { type: 'abstract' }, offset: 25, text: ABSTRACT },
];
const BIOC_DOCUMENTS = [
  { id: '11', passages: BIOC_PASSAGES },
  { id: '12', passages: [{ infons: { type: 'title' }, offset: 0, text: 'Only a title.' }] },
];
const BIOC_XML = BIOC_DOCUMENTS.map(({ id, passages }) => {
  const parts = passages.map(
    ({ infons, offset, text }) =>
      `<passage><infon key="type">${infons.type}</infon><offset>${offset}</offset><text>${text}</text></passage>`,
  );
  return `<document><id>${id}</id>\n${parts.join('\n')}</document>`;
});
const jatsArticle = (pmid: number, title: string, abstract = ''): string =>
  `<article><front><article-meta><article-id pub-id-type="pmid">${pmid}</article-id>\n` +
  `<title-group><article-title>${title}</article-title></title-group>${abstract}</article-meta></front></article>`;
const ROWS = [
  { pmid: 11, title: TITLE, abstract: ABSTRACT },
  { pmid: 12, title: 'Only a title.', abstract: null },
];

export const SAMPLE_TEXTS = [`${TITLE} ${ABSTRACT}`, 'Only a title.'];

/** The same two records in every format that can hold several. */
export const SAMPLES: Record<string, string> = {
  'PubMed XML': pubmedSet(
    pubmedArticle(
      11,
      `<ArticleTitle>Loss of <i>PTEN</i> in &#x1D6C3; cells.</ArticleTitle>\n<Abstract><AbstractText Label="AIMS">${ABSTRACT.slice(6)}</AbstractText></Abstract>`,
    ),
    pubmedArticle(12, '<ArticleTitle>Only a title.</ArticleTitle>'),
  ),
  MEDLINE: `\nPMID- 11\nOWN - NLM\nTI  - ${TITLE}\nAB  - ${ABSTRACT.replace('whether ', 'whether \n      ')}\n\nPMID- 12\nTI  - Only a title.\n`,
  RIS: `TY  - JOUR\nDB  - PubMed\nAN  - 11\nTI  - ${TITLE}\nAB  - ${ABSTRACT}\nER  - \n\nTY  - JOUR\nT1  - Only a title.\nUR  - https://pubmed.ncbi.nlm.nih.gov/12/\nER  - \n`,
  PubTator: `11|t|${TITLE}\n11|a|${ABSTRACT}\n11\t8\t12\tPTEN\tGene\t5728\n\n12|t|Only a title.\n12|a|\n`,
  'BioC XML': `<collection><source/><date/><key/>\n${BIOC_XML.join('\n')}\n</collection>\n`,
  'BioC JSON': JSON.stringify({ source: '', infons: {}, documents: BIOC_DOCUMENTS, after: { a: [1] } }, null, 1),
  'BioC JSON in a list': JSON.stringify([{ documents: BIOC_DOCUMENTS }]),
  'BioC JSON by line': BIOC_DOCUMENTS.map((document) => JSON.stringify(document)).join('\n'),
  PubTator3: JSON.stringify({ PubTator3: BIOC_DOCUMENTS }),
  JATS: `<pmc-articleset>${jatsArticle(11, TITLE, `<abstract><title>Abstract</title><sec><title>AIMS</title><p>${ABSTRACT.slice(6)}</p></sec></abstract>`)}\n${jatsArticle(12, 'Only a title.')}</pmc-articleset>`,
  JSONL: ROWS.map((row) => JSON.stringify(row)).join('\n'),
  'JSON array': JSON.stringify(ROWS, null, 2),
  CSV: `PMID,Title,Abstract\n11,${TITLE},"${ABSTRACT.replaceAll('"', '""').replace('whether ', 'whether\n')}"\n12,Only a title.,\n`,
  'CSV from a spreadsheet': `My search, March;;\n;;\nArticle Title;abstract;PubMed ID\n${TITLE};"${ABSTRACT.replaceAll('"', '""')}";PMID: 11\nOnly a title.;NA;12.0\n`,
  TSV: `pmid\ttitle\tabstract\n11\t${TITLE}\t${ABSTRACT}\n12\tOnly a title.\n`,
};
