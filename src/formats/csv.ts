import { InputError } from '../errors.js';
import { DOCUMENT_COLUMNS, findColumns, HEADER_ROWS, isDocumentHeader } from './columns.js';
import { documentFromFields, type DocumentFields } from './fields.js';
import type { Input } from './input.js';
import { entryAt, type Entry } from './reader.js';
import { cellsByColumn, tableRows, type TableRow } from './table.js';

type Columns = Partial<Record<keyof DocumentFields, number>>;

/** A table with a document in each row. */
export async function* read(input: Input, warn: (message: string) => void): AsyncGenerator<Entry> {
  const rows = tableRows(input, { multiline: true });
  const top: TableRow[] = [];
  let header: string[] | undefined;
  while (!header && top.length < HEADER_ROWS) {
    const next = await rows.next();
    if (next.done) break;
    if (isDocumentHeader(next.value.cells)) header = next.value.cells;
    else top.push(next.value);
  }
  const columns = header ? findColumns(header, DOCUMENT_COLUMNS) : columnsWithoutHeader(input.name, top);
  if (columns.abstract === undefined && columns.text === undefined) {
    warn(
      `${input.name}: has no abstracts, so only titles are read; to get them from PubMed, save in the format "PubMed", not "CSV"`,
    );
  }
  const width = (header ?? top[0].cells).length;
  let position = 0;
  for (const part of [header ? [] : top, rows]) {
    for await (const { cells, line } of part) {
      // Tables that were joined end to end repeat their header.
      if (header?.every((name, index) => name === cells[index])) continue;
      yield entryAt(input, line, () => {
        position++;
        if (cells.slice(width).some((cell) => cell !== '')) {
          throw new InputError(
            `the row has ${cells.length} cells, not ${width}; put quotes around text that holds the separator`,
          );
        }
        if (cells.length === 1) throw new InputError(`the row has one cell, not ${width}`);
        return documentFromFields(cellsByColumn(cells, DOCUMENT_COLUMNS, columns), position);
      });
    }
  }
}

/** Only an ID with a text, or with a title and an abstract, is plain enough to need no header. */
function columnsWithoutHeader(name: string, rows: TableRow[]): Columns {
  const width = rows[0]?.cells.length;
  const fits = ({ cells }: TableRow): boolean => cells.length === width && /^\S*\d\S*$/.test(cells[0]);
  if (rows.every(fits) && rows.some(({ cells }) => cells[1]?.includes(' '))) {
    if (width === 2) return { id: 0, text: 1 };
    if (width === 3) return { id: 0, title: 1, abstract: 2 };
  }
  throw new InputError(
    `${name}: is a table without known columns; name them pmid (or id), title and abstract (or text) in a header row`,
  );
}
