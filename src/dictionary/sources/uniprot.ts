/** A table exported from UniProtKB. It has no Entrez Gene IDs, so it only adds names to the genes of other sources. */
import { InputError } from '../../errors.js';
import { HUMAN_TAXON } from '../dictionary.js';
import type { GeneRecord } from '../gene-record.js';
import type { HgncSource } from './hgnc.js';
import { parseProteinNames } from './protein-names.js';
import {
  describeSource,
  type GeneSource,
  type NamedRow,
  namesByKind,
  rowsUnderHeader,
  type SourceTable,
} from './source.js';

const SOURCE = 'uniprot';
const COLUMNS = {
  accession: ['entry'],
  entryName: ['entry name'],
  proteinNames: ['protein names'],
  geneNames: ['gene names', 'gene names (primary)'],
};
/** Shorter names of parts, such as TM, PR or C99, mean something else in nearly every text. */
const LEAST_PART_LENGTH = 4;

type Entry = NamedRow<keyof typeof COLUMNS>;

export interface UniProtSource {
  path: string;
  entries: Entry[];
}

export function readUniProt(table: SourceTable): UniProtSource | undefined {
  const entries = rowsUnderHeader(table, COLUMNS, (has) => has('accession') && has('proteinNames'));
  return entries && { path: table.path, entries };
}

/** Several genes can encode one protein: `SLX1A GIYD1; SLX1B GIYD2`. The first word of each is its symbol. */
function genesNamedIn(entry: Entry): string[][] {
  return entry.geneNames.split(';').map((gene) => gene.trim().split(/\s+/));
}

function joinByAccession(proteins: HgncSource['proteins'], genes: GeneRecord[]): (entry: Entry) => GeneRecord[] {
  const byId = new Map(genes.map((gene) => [gene.geneId, gene]));
  const byAccession = new Map<string, GeneRecord[]>();
  for (const { accession, geneId } of proteins) {
    byAccession.set(accession, [...(byAccession.get(accession) ?? []), byId.get(geneId) as GeneRecord]);
  }
  return (entry) => byAccession.get(entry.accession) ?? [];
}

function joinBySymbol(genes: GeneRecord[]): (entry: Entry) => GeneRecord[] {
  const bySymbol = new Map<string, GeneRecord | undefined>();
  for (const gene of genes) bySymbol.set(gene.symbol, bySymbol.has(gene.symbol) ? undefined : gene);
  return (entry) => genesNamedIn(entry).flatMap(([symbol]) => bySymbol.get(symbol) ?? []);
}

/** Records with the proteins' names for those of `base.genes` that encode them. Without `proteins`, symbols decide. */
export function joinUniProt(
  { path, entries }: UniProtSource,
  base: GeneSource,
  proteins: HgncSource['proteins'],
  warn: (message: string) => void,
): GeneSource {
  const genesOf = proteins.length > 0 ? joinByAccession(proteins, base.genes) : joinBySymbol(base.genes);
  const parsed = entries
    .filter(({ entryName }) => !entryName || /_HUMAN$/i.test(entryName) === (base.taxon === HUMAN_TAXON))
    .map((entry) => ({ entry, genes: genesOf(entry), ...parseProteinNames(entry.proteinNames) }));
  const joined = parsed.filter(({ genes }) => genes.length > 0);
  if (joined.length === 0) throw new InputError(`${path}: none of its proteins belongs to a gene of the other sources`);
  if (proteins.length === 0) {
    warn(
      `${path}: ${joined.length} of ${entries.length} proteins were joined by gene symbol; ` +
        'for human genes, add the HGNC complete set to join them by accession',
    );
  }

  // A part that several proteins have ("Protease", "Surface protein") names no gene.
  const owners = new Map<string, number>();
  for (const { whole, parts } of parsed) {
    for (const name of new Set([...whole, ...parts])) owners.set(name, (owners.get(name) ?? 0) + 1);
  }
  const isDistinctive = (part: string): boolean => part.length >= LEAST_PART_LENGTH && owners.get(part) === 1;

  const genes = joined.flatMap(({ entry, genes, whole, parts }) => {
    const named = genesNamedIn(entry);
    return genes.map((gene) => {
      const alias = genes.length + named.length === 2 ? named[0] : named.find(([symbol]) => symbol === gene.symbol);
      const texts = { alias: alias ?? [], 'other-name': [...whole, ...parts.filter(isDistinctive)] };
      return { ...gene, names: namesByKind(SOURCE, entry.place, texts) };
    });
  });
  return { taxon: base.taxon, genes, sources: [describeSource(SOURCE, path, 'The UniProt Consortium; CC BY 4.0')] };
}
