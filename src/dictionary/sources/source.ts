import { basename } from 'node:path';
import { InputError } from '../../errors.js';
import { type ColumnNames, findColumns, HEADER_ROWS } from '../../formats/columns.js';
import { quoted, sourceName } from '../../formats/input.js';
import { cellsByColumn, readTable, type TableRow } from '../../formats/table.js';
import type { DictionaryContents, DictionarySource, GeneName, NameKind } from '../gene-record.js';
import { readAsDate } from '../spreadsheet-dates.js';

const MAX_NAME_LENGTH = 1000;
/** Sources are held in memory. The human gene_info is a tenth of this; the one of all species is far beyond it. */
const MAX_SOURCE = { rows: 1e6, characters: 250e6 };

/** The genes of one file. */
export type GeneSource = Pick<DictionaryContents, 'taxon' | 'sources' | 'genes'>;

export interface SourceTable {
  path: string;
  rows: TableRow[];
}

export type NamedRow<Column extends string> = Record<Column, string> & {
  /** The file and line, to start an error with. */
  place: string;
};

export async function readSourceTable(path: string): Promise<SourceTable> {
  const table: SourceTable = { path: sourceName(path), rows: [] };
  let characters = 0;
  for await (const row of readTable(path)) {
    characters += row.cells.reduce((sum, cell) => sum + cell.length + 1, 0);
    if (table.rows.push(row) > MAX_SOURCE.rows || characters > MAX_SOURCE.characters) {
      throw new InputError(`${table.path}: past the limit of a million rows or 250 MB; give the file of one species`);
    }
  }
  return table;
}

export function placeOf({ path }: SourceTable, row: TableRow): string {
  return `${path}, line ${row.line}`;
}

/** The rows below the first row that `isHeader`, if there is one. A column that the table lacks has empty cells. */
export function rowsUnderHeader<Column extends string>(
  table: SourceTable,
  names: ColumnNames<Column>,
  isHeader: (has: (column: Column) => boolean) => boolean,
): NamedRow<Column>[] | undefined {
  for (const [at, { cells }] of table.rows.slice(0, HEADER_ROWS).entries()) {
    const columns = findColumns(cells, names);
    if (!isHeader((column) => column in columns)) continue;
    const below = table.rows.slice(at + 1);
    return below.map((row) => ({ ...cellsByColumn(row.cells, names, columns), place: placeOf(table, row) }));
  }
  return undefined;
}

/** Also true of an ID that a spreadsheet wrote as 7,157 or 7157.0, whose row must not be skipped as a title. */
export function looksNumeric(text: string): boolean {
  return /^\p{N}[\p{N}\s.,E+]*$/u.test(text);
}

export function checkedGeneId(text: string, place: string): string {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InputError(`${place}: ${quoted(text)} is not an Entrez Gene ID`);
  return text;
}

export function checkedSymbol(text: string, place: string): string {
  if (text === '') throw new InputError(`${place}: the gene has no symbol`);
  if (/^\d/.test(text) && readAsDate(text)?.certain) {
    throw new InputError(`${place}: a spreadsheet turned the symbol into a date (${text}); use the file as published`);
  }
  return text;
}

export function checkedName(text: string, place: string): string {
  if (text.length > MAX_NAME_LENGTH) {
    throw new InputError(`${place}: a name is longer than the limit of ${MAX_NAME_LENGTH} characters`);
  }
  return text;
}

export function namesByKind(source: string, place: string, texts: Partial<Record<NameKind, string[]>>): GeneName[] {
  return Object.entries(texts).flatMap(([kind, list]) =>
    list.map((text) => ({ text: checkedName(text.trim(), place), kind: kind as NameKind, source })),
  );
}

/** The source's date is the latest of its rows' dates, which are written 20220805 or 2022-08-05. */
export function describeSource(name: string, path: string, terms?: string, dates: string[] = []): DictionarySource {
  const latest = dates
    .map((date) => /^(\d{4})-?(\d\d)-?(\d\d)$/.exec(date)?.slice(1).join('-') ?? '')
    .reduce((a, b) => (a > b ? a : b), '');
  return { name, file: basename(path), ...(latest && { date: latest }), ...(terms && { terms }) };
}
