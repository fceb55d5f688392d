import { InputError } from '../errors.js';
import { parseGeneId } from './annotations.js';
import { DOCUMENT_COLUMNS, findColumns, HEADER_ROWS } from './columns.js';
import { errorAt, quoted, type Input } from './input.js';
import { cleanId, isMissing, isRounded } from './reader.js';
import { cellsByColumn, tableRows, type TableRow } from './table.js';

/** A row of a list of documents and their genes. It may name no gene, or several. */
export interface GenelistRow {
  id: string;
  genes: { geneId: string; taxon?: string }[];
  confidence?: number;
  symbol?: string;
  excerpt?: string;
}

const GENE_NAMES = [
  'gene id',
  'gene ids',
  'entrez id',
  'entrez gene id',
  'entrez gene',
  'entrez',
  'ncbi gene id',
  'ncbi gene',
  'ncbi id',
];
const COLUMNS = {
  id: [...DOCUMENT_COLUMNS.pmid, 'document', 'doc', 'article', ...DOCUMENT_COLUMNS.id],
  // As in BioCreative's `PMID ID excerpt`, a bare `ID` is the gene's where another column names the document.
  gene: [...GENE_NAMES, 'id', 'gene', 'genes'],
  confidence: ['confidence', 'probability'],
  symbol: ['symbol', 'gene symbol'],
  excerpt: ['excerpt', 'texts', 'mention', 'text'],
};
type Columns = Partial<Record<keyof typeof COLUMNS, number>>;

const SPACED_ROW = /^((?:pmid:? ?)?[^\s\d]*\d\S*) +(\d+)(?: +(.*))?$/i;

/** BioCreative's `PMID<TAB>ID<TAB>excerpt`, or the same as a table with named columns in any order. */
export async function* genelistRows(input: Input): AsyncGenerator<GenelistRow> {
  const rows: TableRow[] = [];
  for await (const row of tableRows(input)) rows.push(row);
  const headerAt = rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => headerColumns(cells));
  const header = rows[headerAt]?.cells;
  const columns = (header && headerColumns(header)) ?? { id: 0, gene: 1, excerpt: 2 };
  const body = rows
    .slice(headerAt + 1)
    .filter(({ cells }) => (!cells[0].startsWith('#') || isMissing(cells[0])) && cells.join() !== header?.join())
    .map(({ cells, line }) => ({
      values: cellsByColumn(SPACED_ROW.exec(cells[0])?.slice(1) ?? cells, COLUMNS, columns),
      line,
    }));

  const first = header ? 0 : body.findIndex(({ values }) => startsData(values.id, values.gene));
  if (body.length > 0 && (first < 0 || first >= HEADER_ROWS)) {
    throw new InputError(`${input.name}: is not a gene list; each row must have a document's ID and an Entrez Gene ID`);
  }
  // A spreadsheet that groups digits does so in the whole column.
  const mayGroupDigits = !body.some(({ values }) => /\d{4}/.test(values.gene));
  for (const { values, line } of body.slice(first)) {
    const id = cleanId(values.id);
    if (isMissing(id) || !/[\p{L}\d]/u.test(id)) throw errorAt(input.name, line, "the row has no document's ID");
    if (isRounded(id)) throw errorAt(input.name, line, `a spreadsheet has rounded the ID to ${quoted(id)}`);
    if (values.gene === '' && /[\s,;|]/.test(id))
      throw errorAt(input.name, line, `${quoted(id)} is not separated like the other rows`);
    if (/^\d{1,3}(?:,\d{3})+$/.test(values.gene) && mayGroupDigits) {
      throw errorAt(
        input.name,
        line,
        `${quoted(values.gene)} may be one ID with a thousands separator or several; separate IDs by ;`,
      );
    }
    const genes = parseGenes(values.gene);
    if (!genes)
      throw errorAt(
        input.name,
        line,
        `${quoted(values.gene)} is not an Entrez Gene ID; genepin lookup finds a symbol's`,
      );
    const confidence = values.confidence === '' ? undefined : Number(values.confidence.replace(',', '.'));
    if (confidence !== undefined && !(confidence >= 0 && confidence <= 1)) {
      throw errorAt(input.name, line, `the confidence ${quoted(values.confidence)} is not from 0 to 1`);
    }
    yield { id, genes, confidence, symbol: values.symbol || undefined, excerpt: values.excerpt || undefined };
  }
}

function headerColumns(cells: string[]): Columns | undefined {
  const columns = findColumns(cells, COLUMNS);
  if (columns.id === undefined) return undefined;
  const { gene } = findColumns(cells.with(columns.id, ''), COLUMNS);
  return gene === undefined ? undefined : { ...columns, gene };
}

/** What stands above the first such row is a title, or a header with unknown names. */
function startsData(id: string, gene: string): boolean {
  return /^\d+$/.test(cleanId(id)) || (parseGenes(gene) ?? []).length > 0;
}

function parseGenes(cell: string): GenelistRow['genes'] | undefined {
  if (isMissing(cell)) return [];
  const genes = cell
    .split(/[,;|]/)
    .filter((value) => value.trim() !== '')
    .map(parseGeneId);
  return genes.every((gene) => gene !== undefined) ? genes : undefined;
}
