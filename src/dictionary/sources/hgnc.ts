/** The HGNC complete set. */
import { HUMAN_TAXON } from '../dictionary.js';
import type { GeneRecord } from '../gene-record.js';
import {
  checkedGeneId,
  checkedSymbol,
  describeSource,
  type GeneSource,
  type NamedRow,
  namesByKind,
  rowsUnderHeader,
  type SourceTable,
} from './source.js';

const SOURCE = 'hgnc';
const COLUMNS = {
  hgncId: ['hgnc_id'],
  geneId: ['entrez_id'],
  symbol: ['symbol'],
  name: ['name'],
  locusType: ['locus_type'],
  status: ['status'],
  location: ['location'],
  aliases: ['alias_symbol'],
  otherNames: ['alias_name'],
  previousSymbols: ['prev_symbol'],
  previousNames: ['prev_name'],
  proteins: ['uniprot_ids'],
  modified: ['date_modified'],
};
const NCBI_TYPES: [locusType: RegExp, type: string][] = [
  [/protein product/, 'protein-coding'],
  [/pseudogene/, 'pseudo'],
  [/RNA, transfer/, 'tRNA'],
  [/RNA, ribosomal/, 'rRNA'],
  [/RNA, small nucleolar/, 'snoRNA'],
  [/RNA, small nuclear/, 'snRNA'],
  [/RNA/, 'ncRNA'],
  [/unknown/, 'unknown'],
  [/./, 'other'],
];

export interface HgncSource extends GeneSource {
  /** The UniProt accessions of each gene. */
  proteins: { accession: string; geneId: string }[];
}

function toGene(row: NamedRow<keyof typeof COLUMNS>): GeneRecord {
  return {
    geneId: checkedGeneId(row.geneId, row.place),
    symbol: checkedSymbol(row.symbol, row.place),
    type: NCBI_TYPES.find(([pattern]) => pattern.test(row.locusType))?.[1] ?? '',
    band: /^[\dXY]+[pq]\S*/.exec(row.location)?.[0] ?? '',
    names: namesByKind(SOURCE, row.place, {
      symbol: [row.symbol],
      name: [row.name],
      'previous-symbol': row.previousSymbols.split('|'),
      alias: row.aliases.split('|'),
      'previous-name': row.previousNames.split('|'),
      'other-name': row.otherNames.split('|'),
    }),
  };
}

/** Leaves out withdrawn entries, regions, and genes that have no Entrez Gene ID yet. */
export function readHgnc(table: SourceTable): HgncSource | undefined {
  const rows = rowsUnderHeader(
    table,
    COLUMNS,
    (has) => has('hgncId') && has('geneId') && has('symbol') && (has('aliases') || has('previousSymbols')),
  )?.filter((row) => row.geneId !== '' && row.locusType !== 'region' && !/withdrawn/i.test(row.status));
  if (!rows) return undefined;
  const dates = rows.map((row) => row.modified);
  return {
    taxon: HUMAN_TAXON,
    sources: [describeSource(SOURCE, table.path, 'HGNC; CC0', dates)],
    genes: rows.map(toGene),
    proteins: rows.flatMap(({ proteins, geneId }) =>
      (proteins.match(/\w+/g) ?? []).map((accession) => ({ accession, geneId })),
    ),
  };
}
