import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { applyUserNames } from '../dictionary/user-names.js';
import { fileError, InputError, UsageError } from '../errors.js';
import { findColumns, HEADER_ROWS } from '../formats/columns.js';
import { readShared } from '../formats/container.js';
import { errorAt, quoted, sourceName } from '../formats/input.js';
import { readTable, type TableOptions, type TableRow } from '../formats/table.js';
import { oneLine, tsvRow } from '../formats/tsv.js';
import { type LookupResult, lookupName, MAX_LOOKUP_LENGTH } from '../pipeline/lookup.js';
import { warn, wholeNumberParser } from './options.js';

const NAME_HEADINGS = ['gene symbol', 'symbol', 'hgnc symbol', 'gene', 'genes', 'gene name', 'name', 'names'];
const HEADER = ['name', 'status', 'rank', 'gene_id', 'symbol', 'match', 'score', 'kind', 'matched_name', 'full_name'];

/** A row for each candidate, and one for a name without any. */
function toRows(results: LookupResult[]): (string | number)[][] {
  return results.flatMap(({ name, status, candidates }) => {
    if (candidates.length === 0) return [HEADER.map((_, column) => [name, status][column] ?? '')];
    return candidates.map(({ geneId, symbol, match, score, kind, matchedName, fullName }, i) => [
      ...[name, status, i + 1, geneId, symbol],
      ...[match, Number(score.toFixed(3)), kind, matchedName, fullName],
    ]);
  });
}

function toTable(results: LookupResult[]): string {
  const rows = [HEADER, ...toRows(results)].map(([name, status, rank, ...rest]) =>
    [...(Number(rank) > 1 ? ['', ''] : [name, status]), ...rest.slice(0, -1)].map((cell) => oneLine(String(cell))),
  );
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  return rows.map((row) => `${line(row).trimEnd()}\n`).join('');
}

const FORMATS = {
  table: toTable,
  tsv: (results: LookupResult[]): string => [HEADER, ...toRows(results)].map(tsvRow).join(''),
  json: (results: LookupResult[]): string => `${JSON.stringify(results, null, 2)}\n`,
};

interface LookupFlags {
  file?: string;
  column?: string;
  dict?: string;
  names?: string;
  top?: number;
  format?: keyof typeof FORMATS;
  json?: boolean;
}

/** The names in a column of a table or, where no header says that it is one, on the lines of a list. */
async function readNames(path: string, heading?: string): Promise<string[]> {
  const name = sourceName(path);
  const content = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error) => {
    throw fileError(name, error);
  });
  const read = async (options?: TableOptions): Promise<TableRow[]> => {
    const rows = [];
    for await (const row of readTable({ name, content }, options)) rows.push(row);
    return rows;
  };
  const columnIn = (row?: TableRow): number | undefined =>
    findColumns(row?.cells ?? [], { names: heading ? [heading] : NAME_HEADINGS }).names;
  const table = await read();
  const header = table.slice(0, HEADER_ROWS).find((row) => columnIn(row) !== undefined);
  if (heading && !header) throw new InputError(`${name}: found no column ${quoted(heading)}`);
  if (header && header !== table[0]) warn(`${name}: the lines above the header on line ${header.line} are left out`);
  // In a list, a comma is part of the name.
  const rows = header && header.cells.length > 1 ? table : await read({ delimiter: '\t' });
  const column = columnIn(header) ?? 0;
  const names = rows.filter(({ line, cells }) => line > (header?.line ?? 0) && cells[column]);
  const long = names.find(({ cells }) => cells[column].length > MAX_LOOKUP_LENGTH);
  if (long) throw errorAt(name, long.line, `too long for a name (limit ${MAX_LOOKUP_LENGTH} characters)`);
  if (names.length === 0) throw new InputError(`${name}: holds no names`);
  return names.map(({ cells }) => cells[column]);
}

/** Near matches are of little use beside an exact one, so they are left out unless `top` asks for more. */
function shown(result: LookupResult, top?: number): LookupResult {
  const sure = result.candidates.filter(({ match }) => match !== 'near').length;
  return { ...result, candidates: result.candidates.slice(0, top ?? (sure || 5)) };
}

async function lookup(typed: string[], flags: LookupFlags): Promise<void> {
  if (typed.length === 0 && !flags.file) throw new UsageError('give names to look up, or --file');
  if (flags.column && !flags.file) throw new UsageError('--column needs --file');
  const names = [...typed, ...(flags.file ? await readNames(flags.file, flags.column) : [])];
  const path = flags.dict ?? BUNDLED_DICTIONARY;
  let dictionary = Dictionary.open(readShared(path), path);
  if (flags.names) dictionary = Dictionary.open(await applyUserNames(dictionary, flags.names), flags.names);

  const results = names.map((name) => shown(lookupName(dictionary, name), flags.top));
  const format = flags.json ? 'json' : (flags.format ?? (process.stdout.isTTY ? 'table' : 'tsv'));
  process.stdout.write(FORMATS[format](results));
  const dates = results.filter(({ status }) => status === 'date').map(({ name }) => quoted(name));
  if (dates.length > 0) {
    warn(`a spreadsheet may have turned symbols into dates: ${dates.slice(0, 3).join(', ')} (${dates.length} in all)`);
  }
}

export function register(program: Command): void {
  program
    .command('lookup')
    .description('Find the genes that bare names stand for. Flags ambiguous names and symbols turned into dates.')
    .argument('[names...]', 'gene names or symbols')
    .option('-f, --file <file>', 'names, one a line or in a column of a table; - for standard input')
    .option('--column <heading>', 'the column that holds the names (default: symbol, gene or name)')
    .option('--dict <file>', 'a dictionary (default: the bundled one)')
    .option('--names <file>', 'a table of names to add and block')
    .option(
      '--top <n>',
      'candidates for each name (default: all exact ones, or 5 near ones)',
      wholeNumberParser(1, 1000),
    )
    .addOption(new Option('--format <format>', 'default: table on a terminal, else tsv').choices(Object.keys(FORMATS)))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .addHelpText(
      'after',
      '\nExamples:\n  genepin lookup p53 "TNF-α" 2-Sep\n  genepin lookup --file hits.csv --column Gene',
    )
    .action(lookup);
}
