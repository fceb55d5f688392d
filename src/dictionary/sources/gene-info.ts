/** NCBI's gene_info, of any year and species. Its header has changed over the years; the order of its columns has not. */
import { InputError } from '../../errors.js';
import { HEADER_ROWS } from '../../formats/columns.js';
import type { GeneRecord } from '../gene-record.js';
import {
  checkedGeneId,
  checkedSymbol,
  describeSource,
  type GeneSource,
  looksNumeric,
  namesByKind,
  placeOf,
  type SourceTable,
} from './source.js';

const SOURCE = 'gene_info';
const COLUMNS = {
  taxon: 0,
  geneId: 1,
  symbol: 2,
  synonyms: 4,
  band: 7,
  description: 8,
  type: 9,
  officialSymbol: 10,
  officialName: 11,
  otherNames: 13,
  modified: 14,
};
/** The symbol of a row that stands for no gene, kept by NCBI to attach submissions to. */
const PLACEHOLDER = 'NEWENTRY';

function isGeneRow(cells: string[]): boolean {
  return cells.length > COLUMNS.modified && looksNumeric(cells[COLUMNS.taxon]) && looksNumeric(cells[COLUMNS.geneId]);
}

function toGene(cells: string[], place: string): GeneRecord {
  const values = (column: keyof typeof COLUMNS): string[] =>
    cells[COLUMNS[column]].split('|').filter((value) => value !== '-' && value !== '');
  // NCBI calls MT-CO1 COX1, in every species alike.
  const [symbol = '', ...ncbiSymbol] = [...values('officialSymbol'), ...values('symbol')];
  return {
    geneId: checkedGeneId(cells[COLUMNS.geneId], place),
    symbol: checkedSymbol(symbol, place),
    type: values('type')[0] ?? '',
    band: values('band')[0] ?? '',
    names: namesByKind(SOURCE, place, {
      symbol: [symbol],
      name: [...values('officialName'), ...values('description')],
      alias: [...ncbiSymbol, ...values('synonyms')],
      'other-name': values('otherNames').map((name) => name.replace(/^LOW QUALITY PROTEIN: /, '')),
    }),
  };
}

function commonest(values: string[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
}

/** The genes of the file's main taxon: the human file also has a few Neanderthal rows. */
export function readGeneInfo(table: SourceTable): GeneSource | undefined {
  const first = table.rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => isGeneRow(cells));
  if (first < 0) return undefined;
  const rows = table.rows.slice(first).filter(({ cells }) => !/^#|^tax_id$/.test(cells[0]));
  const broken = rows.find(({ cells }) => !isGeneRow(cells));
  if (broken) {
    throw new InputError(
      `${placeOf(table, broken)}: a gene_info row has a taxon, a gene ID and at least 13 more columns; this one is damaged or cut short`,
    );
  }
  const oddTaxon = rows.find(({ cells }) => !/^\d+$/.test(cells[COLUMNS.taxon]));
  if (oddTaxon) throw new InputError(`${placeOf(table, oddTaxon)}: the taxon must be plain digits, such as 9606`);
  const taxon = commonest(rows.map(({ cells }) => cells[COLUMNS.taxon]));
  const genes = rows
    .filter(({ cells }) => cells[COLUMNS.taxon] === taxon && cells[COLUMNS.type] !== 'biological-region')
    .map((row) => toGene(row.cells, placeOf(table, row)))
    .filter(({ symbol }) => symbol !== PLACEHOLDER);
  const dates = rows.map(({ cells }) => cells[COLUMNS.modified]);
  return { taxon, genes, sources: [describeSource(SOURCE, table.path, 'NCBI Gene; no restrictions', dates)] };
}
