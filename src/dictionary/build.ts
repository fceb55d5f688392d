import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { fileError, InputError, UsageError } from '../errors.js';
import { readShared } from '../formats/container.js';
import { Dictionary, HUMAN_TAXON } from './dictionary.js';
import type { DictionaryContents, DictionarySource, GeneRecord } from './gene-record.js';
import { mergeGenes } from './merge.js';
import { packDictionary } from './pack.js';
import { lexiconGenes } from './sources/lexicon.js';
import { readSources, type Sources } from './sources/recognize.js';
import type { GeneSource } from './sources/source.js';
import { joinUniProt } from './sources/uniprot.js';
import { loadNameTable, withUserNames } from './user-names.js';

export interface BuildOptions {
  /** Tables of names to add and block, beside any among the sources. */
  nameTables?: string[];
  /** The dictionary that lends human genes their statistics. By default the bundled one. */
  reference?: string;
  warn?: (message: string) => void;
}

function taxonOf({ hgnc, geneInfo, dictionaries }: Sources): string {
  const [first, ...others] = [...hgnc, ...geneInfo, ...dictionaries];
  const other = others.find(({ taxon }) => taxon !== first.taxon);
  if (!other) return first?.taxon ?? HUMAN_TAXON;
  const describe = ({ sources, taxon }: GeneSource): string => `${sources[0]?.file} is of taxon ${taxon}`;
  throw new InputError(`a dictionary holds one species, but ${describe(first)} and ${describe(other)}`);
}

function newestFirst<Source extends GeneSource>(lists: Source[]): Source[] {
  const date = ({ sources }: GeneSource): string => sources[0]?.date ?? '';
  return lists.toSorted((a, b) => date(b).localeCompare(date(a), 'en'));
}

function combine(taxon: string, lists: GeneSource[]): GeneSource {
  const sources = new Map<string, DictionarySource>();
  for (const source of lists.flatMap((list) => list.sources)) sources.set(JSON.stringify(source), source);
  return { taxon, sources: [...sources.values()], genes: mergeGenes(lists.flatMap((list) => list.genes)) };
}

/**
 * The bytes of a dictionary of the files at `paths`, whose order makes no difference. Where they disagree on a gene's
 * symbol HGNC comes first, then gene_info from new to old, a dictionary, and a lexicon. When no file lists genes, the
 * reference's are used.
 */
export async function buildDictionary(paths: readonly string[], options: BuildOptions = {}): Promise<Uint8Array> {
  const { nameTables = [], reference = BUNDLED_DICTIONARY, warn = () => {} } = options;
  const sources = await readSources(paths);
  for (const path of nameTables) sources.nameTables.push(await loadNameTable(path));
  const taxon = taxonOf(sources);
  const human = taxon === HUMAN_TAXON ? Dictionary.open(readShared(reference), reference).contents() : undefined;
  const known = new Map(human?.genes.map((gene) => [gene.geneId, gene]));

  const lists: GeneSource[] = [
    ...newestFirst(sources.hgnc),
    ...newestFirst(sources.geneInfo),
    ...newestFirst(sources.dictionaries),
    ...sources.lexicons.map((lexicon) => ({ taxon, sources: [lexicon.source], genes: lexiconGenes(lexicon, known) })),
  ];
  const base = combine(taxon, lists.length === 0 && human ? [human] : lists);
  const proteins = sources.hgnc.flatMap((hgnc) => hgnc.proteins);
  const merged = combine(taxon, [base, ...sources.uniprot.map((table) => joinUniProt(table, base, proteins, warn))]);

  const withStatistics = (gene: GeneRecord): GeneRecord => ({
    ...gene,
    statistics: known.get(gene.geneId)?.statistics ?? gene.statistics,
  });
  const contents: DictionaryContents = {
    name: human ? 'human' : `taxon-${taxon}`,
    taxon,
    sources: merged.sources,
    genes: merged.genes.map(withStatistics),
    blocked: sources.dictionaries.flatMap((dictionary) => dictionary.blocked),
  };
  return packDictionary(withUserNames(contents, sources.nameTables));
}

/** Fails before the work is done where the result could not be saved, or only at the cost of one of `keep`. */
export function checkWritable(path: string, keep: readonly string[] = []): void {
  try {
    accessSync(dirname(path), constants.W_OK);
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!existing) return;
    if (!existing.isFile()) throw new InputError(`${path}: is a folder or a device, not a file`);
    const others = keep.map((other) => statSync(other, { throwIfNoEntry: false }));
    if (others.some((other) => other?.ino === existing.ino && other.dev === existing.dev)) {
      throw new UsageError(`${path} is one of the sources; write to another file`);
    }
  } catch (error) {
    throw error instanceof UsageError ? error : fileError(path, error);
  }
}

/** Leaves either the whole dictionary under `path` or what was there before. */
export async function saveDictionary(path: string, bytes: Uint8Array): Promise<void> {
  await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)).catch((error) => {
    throw fileError(path, error);
  });
}
