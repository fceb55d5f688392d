import { parse, type CsvError } from 'csv-parse/sync';
import type { ColumnNames } from './columns.js';
import { errorAt, withInput, type Input, type InputSource } from './input.js';
import { LIMITS } from './limits.js';
import { splitLines } from './split.js';

export { tsvRow } from './tsv.js';

/** A row that is not blank. Its cells are trimmed. */
export interface TableRow {
  cells: string[];
  line: number;
}

export interface TableOptions {
  /** Told from the first lines unless given. */
  delimiter?: '\t' | ',' | ';';
  /** Lets a quoted cell of a tab-separated file run over several lines. Otherwise a stray quote there is just text. */
  multiline?: boolean;
}

/** Every row of a delimited table, title and header rows included. */
export function readTable(source: InputSource, options: TableOptions = {}): AsyncGenerator<TableRow> {
  return withInput(source, (input) => tableRows(input, options));
}

/** A row's cells by the columns that `findColumns` found. A column or cell that is missing gives `''`. */
export function cellsByColumn<Key extends string>(
  cells: string[],
  names: ColumnNames<Key>,
  columns: Partial<Record<Key, number>>,
): Record<Key, string> {
  const values = {} as Record<Key, string>;
  for (const key in names) values[key] = cells[columns[key] ?? -1] ?? '';
  return values;
}

export async function* tableRows(input: Input, options: TableOptions = {}): AsyncGenerator<TableRow> {
  const delimiter = options.delimiter ?? findDelimiter(input.head);
  const multiline = options.multiline === true || delimiter !== '\t';
  let row = { text: '', line: 0 };
  let open = false;
  let previousLine = 0;
  for await (const lines of splitLines(input)) {
    for (const next of lines) {
      // A quoted cell keeps its empty lines.
      const lineBreaks = Math.min(next.line - previousLine, LIMITS.recordBytes);
      previousLine = next.line;
      row = open ? { text: row.text + '\n'.repeat(lineBreaks) + next.text, line: row.line } : next;
      open = endsInQuotes(next.text, delimiter, open);
      if (open && multiline && row.text.length <= LIMITS.recordBytes) continue;
      if (open && multiline) throw errorAt(input.name, row.line, UNCLOSED);
      const cells = open || !row.text.includes('"') ? row.text.split(delimiter) : parseQuoted(row.text, delimiter);
      if (!cells) throw errorAt(input.name, row.line, UNCLOSED);
      open = false;
      const trimmed = cells.map((cell) => cell.trim());
      const isExcelHint = row.line === 1 && /^"?sep=.?"?$/i.test(row.text);
      if (!isExcelHint && trimmed.some((cell) => cell !== '')) yield { cells: trimmed, line: row.line };
    }
  }
  if (open) throw errorAt(input.name, row.line, UNCLOSED);
}

const UNCLOSED =
  'a quote opens a cell and does not close it; double the quotes inside a cell, and quote the whole cell';

/** Whether a line ends inside a quoted cell, given whether it starts inside one. */
function endsInQuotes(text: string, delimiter: string, startsInQuotes: boolean): boolean {
  let open = startsInQuotes;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) {
    if (!open) open = at === 0 || text[at - 1] === delimiter;
    else if (text[at + 1] === '"') at++;
    else open = false;
  }
  return open;
}

function parseQuoted(text: string, delimiter: string): string[] | undefined {
  // A space after the separator, as people type it, would hide the quote that opens a cell.
  const attempts = text.includes('\n') ? [{}] : [{ trim: delimiter !== '\t' }, { relax_quotes: true }];
  for (const attempt of attempts) {
    try {
      return parse(text, { delimiter, record_delimiter: '\r', ...attempt })[0];
    } catch (error) {
      if (!(error as CsvError).code) throw error;
    }
  }
  return undefined;
}

/** Tabs are seldom accidents. Of semicolon and comma, the one that gives the most lines one width wins. */
function findDelimiter(head: string): string {
  const lines = head
    .replace(/(?<=^|[\t,;\r\n] ?)"[^"]*(?:""[^"]*)*"/g, 'cell')
    .split(/[\r\n]+/)
    .filter((line) => /[^\s,;]/.test(line) && !line.startsWith('#'))
    .slice(0, 100);
  const countWith = (separator: RegExp): number => lines.filter((line) => separator.test(line)).length;
  if (countWith(/\t/) >= Math.min(lines.length / 2, countWith(/[,;]/))) return '\t';
  const agreement = (delimiter: string): number => {
    const widths = lines.map((line) => line.split(delimiter).length).filter((width) => width > 1);
    const commonest = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    return widths.length + commonest;
  };
  return agreement(';') >= agreement(',') ? ';' : ',';
}
