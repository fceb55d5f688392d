/** A user's table of names to add and to block. */
import { InputError } from '../../errors.js';
import { quoted } from '../../formats/input.js';
import { nameKey } from '../../text/keys.js';
import type { DictionarySource } from '../gene-record.js';
import { readAsDate } from '../spreadsheet-dates.js';
import { checkedName, describeSource, type NamedRow, rowsUnderHeader, type SourceTable } from './source.js';

export const USER_SOURCE = 'user';
const COLUMNS = {
  name: ['name', 'alias', 'synonym', 'text', 'term', 'mention', 'names', 'gene name'],
  geneId: ['gene id', 'entrez id', 'entrez gene id', 'entrez', 'entrez gene', 'ncbi gene id', 'ncbi id', 'id'],
  symbol: ['symbol', 'gene symbol', 'hgnc symbol', 'gene'],
  action: ['action'],
};

export interface NameChange {
  action: 'add' | 'block';
  text: string;
  /** What the row says of its gene: an ID, a symbol, both, or (in a block for every gene) nothing. */
  geneCells: string[];
  place: string;
}

export interface NameTable {
  source: DictionarySource;
  changes: NameChange[];
}

function refuseDate(cell: string, place: string): void {
  if (!readAsDate(cell)?.certain) return;
  throw new InputError(
    `${place}: ${quoted(cell)} looks like a symbol that a spreadsheet turned into a date; ` +
      'format the column as text and type it again, without marks (SEPT2, Oct11)',
  );
}

function toChange({ name, geneId, symbol, action: typed, place }: NamedRow<keyof typeof COLUMNS>): NameChange {
  const action = typed.toLowerCase() || 'add';
  const geneCells = [geneId, symbol].filter(Boolean);
  if (action !== 'add' && action !== 'block') {
    throw new InputError(`${place}: the action must be add or block, not ${quoted(typed)}`);
  }
  if (nameKey(checkedName(name, place)) === '')
    throw new InputError(`${place}: a name needs a Latin or Greek letter, or a digit`);
  for (const cell of [name, ...geneCells]) refuseDate(cell, place);
  if (action === 'add' && geneCells.length === 0) {
    throw new InputError(`${place}: give the ID or symbol of the gene that ${quoted(name)} names, or the action block`);
  }
  return { action, text: name, geneCells, place };
}

export function readNameTable(table: SourceTable): NameTable | undefined {
  const rows = rowsUnderHeader(
    table,
    COLUMNS,
    (has) => has('name') && (has('geneId') || has('symbol') || has('action')),
  );
  return rows && { source: describeSource(USER_SOURCE, table.path), changes: rows.map(toChange) };
}
