/** For each column, the names that it goes by, the best first. */
export type ColumnNames<Key extends string> = Record<Key, readonly string[]>;

/** How many rows may stand above a header, itself included. */
export const HEADER_ROWS = 20;

export const DOCUMENT_COLUMNS = {
  id: ['id', 'document id', 'doc id', 'article id', 'identifier', 'uid'],
  /** Names a document that has neither ID nor PMID. */
  otherId: ['pmcid', 'doi', 'key'],
  pmid: ['pmid', 'pubmed id', 'pubmed', 'pubmed identifier', 'medline pmid'],
  title: ['title', 'article title', 'document title', 'ti'],
  abstract: ['abstract', 'abstract text', 'abstract note', 'ab', 'summary'],
  text: ['text', 'full text', 'sentence', 'body', 'content'],
} as const;

function nameKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

/** Where the named columns stand in a header row, whatever their letter case, spaces and punctuation. */
export function findColumns<Key extends string>(
  cells: string[],
  names: ColumnNames<Key>,
): Partial<Record<Key, number>> {
  const keys = cells.map(nameKey);
  const columns: Partial<Record<Key, number>> = {};
  for (const key in names) {
    const position = names[key].map((name) => keys.indexOf(nameKey(name))).find((index) => index >= 0);
    if (position !== undefined) columns[key] = position;
  }
  return columns;
}

/** A header of documents names a column of text, and one more that is known. */
export function isDocumentHeader(cells: string[]): boolean {
  const found = Object.keys(findColumns(cells, DOCUMENT_COLUMNS));
  return found.length >= 2 && ['title', 'abstract', 'text'].some((key) => found.includes(key));
}
