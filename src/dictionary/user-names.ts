import { InputError } from '../errors.js';
import { quoted } from '../formats/input.js';
import { nameKey } from '../text/keys.js';
import type { Dictionary } from './dictionary.js';
import type { BlockedName, DictionaryContents, GeneRecord } from './gene-record.js';
import { mergeGenes } from './merge.js';
import { packDictionary } from './pack.js';
import { type NameChange, type NameTable, readNameTable, USER_SOURCE } from './sources/name-table.js';
import { readSourceTable } from './sources/source.js';

/** Also as PubTator and a spreadsheet's number format write it. */
const GENE_ID = /^(?:(?:NCBI ?)?Gene(?:ID)?: ?)?(\d+)(?:[.,]0+)?$/i;

type GeneFinder = (change: NameChange) => GeneRecord | undefined;

function geneFinder(genes: readonly GeneRecord[]): GeneFinder {
  const byIdOrSymbol = new Map<string, GeneRecord[]>();
  for (const gene of genes) {
    for (const key of [gene.geneId, gene.symbol.toLowerCase()]) {
      byIdOrSymbol.set(key, [...(byIdOrSymbol.get(key) ?? []), gene]);
    }
  }
  const hasName = (gene: GeneRecord, text: string): boolean =>
    gene.names.some((name) => name.text.toLowerCase() === text.toLowerCase());
  const listed = (some: GeneRecord[]): string => some.map(({ symbol, geneId }) => `${symbol} (${geneId})`).join(', ');
  const named = (cell: string): GeneRecord[] => byIdOrSymbol.get(GENE_ID.exec(cell)?.[1] ?? cell.toLowerCase()) ?? [];

  return ({ geneCells, place }) => {
    if (geneCells.length === 0) return undefined;
    const [cell, symbol] = geneCells;
    const found = named(cell);
    if (found.length === 0) {
      const likely = genes.filter((gene) => hasName(gene, cell)).slice(0, 5);
      const hint = likely.length > 0 ? `; it is a name of ${listed(likely)}` : '';
      throw new InputError(`${place}: no gene in the dictionary has the ID or current symbol ${quoted(cell)}${hint}`);
    }
    if (found.length > 1) throw new InputError(`${place}: ${quoted(cell)} may be ${listed(found)}; give the gene's ID`);
    if (symbol && !named(symbol).includes(found[0]) && !hasName(found[0], symbol)) {
      throw new InputError(`${place}: gene ${cell} is ${found[0].symbol}, not ${quoted(symbol)}`);
    }
    return found[0];
  };
}

/** `contents` with the tables' names added and blocked. Adding a name lifts a block that `contents` had on it. */
export function withUserNames(contents: DictionaryContents, tables: readonly NameTable[]): DictionaryContents {
  if (tables.length === 0) return contents;
  const findGene = geneFinder(contents.genes);
  const changes = tables.flatMap((table) => table.changes).map((change) => ({ ...change, gene: findGene(change) }));
  const blockKey = ({ text, geneId = '' }: BlockedName): string => `${nameKey(text)} ${geneId}`;
  const blocked = new Map(contents.blocked.map((block) => [blockKey(block), block]));
  const placesOfBlocks = new Map<string, string>();
  for (const { text, gene, place } of changes.filter(({ action }) => action === 'block')) {
    const block = { text, ...(gene && { geneId: gene.geneId }) };
    blocked.set(blockKey(block), block);
    placesOfBlocks.set(blockKey(block), place);
  }
  const added: GeneRecord[] = [];
  for (const { action, text, gene, place } of changes) {
    if (action !== 'add' || !gene) continue;
    for (const key of [blockKey({ text }), blockKey({ text, geneId: gene.geneId })]) {
      const clash = placesOfBlocks.get(key);
      if (clash) throw new InputError(`${place}: ${quoted(text)} is added here but blocked in ${clash}`);
      blocked.delete(key);
    }
    added.push({ ...gene, names: [{ text, kind: 'added', source: USER_SOURCE }] });
  }
  return {
    ...contents,
    sources: [...contents.sources, ...tables.map((table) => table.source)],
    genes: mergeGenes([...contents.genes, ...added]),
    blocked: [...blocked.values()],
  };
}

export async function loadNameTable(path: string): Promise<NameTable> {
  const table = readNameTable(await readSourceTable(path));
  if (table) return table;
  throw new InputError(`${path}: a table of names needs a header with "name" and "gene_id", "symbol" or "action"`);
}

/** The bytes of a dictionary that is `dictionary` with the names in the user's table added and blocked. */
export async function applyUserNames(dictionary: Dictionary, tablePath: string): Promise<Uint8Array> {
  const table = await loadNameTable(tablePath);
  return packDictionary(withUserNames(dictionary.contents(), [table]));
}
