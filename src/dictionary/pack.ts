import { type Arrays, nestArrays, packContainer } from '../formats/container.js';
import { KEYS_VERSION } from '../text/keys.js';
import { type DictionaryContents, NAME_KINDS } from './gene-record.js';
import { KeyIndex } from './key-index.js';
import { Statistics } from './statistics.js';
import { runningTotals, StringTable } from './string-table.js';
import { TokenIndex } from './token-index.js';

export const DICTIONARY_FORMAT = 1;

export interface DictionaryHeader extends Omit<DictionaryContents, 'genes'> {
  keysVersion: number;
  geneTypes: string[];
  nameSources: string[];
  contextWords: string[];
}

/** Everything that is worked out from the raw names. */
export function packIndexes(names: readonly string[]): Arrays {
  return { ...nestArrays('keys', KeyIndex.pack(names)), ...nestArrays('terms', TokenIndex.pack(names, 'terms')) };
}

/** The bytes of a dictionary file. Genes are stored in order of ID, so the same contents give the same file. */
export function packDictionary({ genes: unordered, ...description }: DictionaryContents): Uint8Array {
  const genes = unordered.toSorted((a, b) => Number(a.geneId) - Number(b.geneId));
  const names = genes.flatMap((gene) => gene.names);
  const texts = names.map((name) => name.text);
  const statistics = Statistics.pack(genes);
  const header: DictionaryHeader = {
    ...description,
    keysVersion: KEYS_VERSION,
    geneTypes: [...new Set(genes.map((gene) => gene.type))],
    nameSources: [...new Set(names.map((name) => name.source))],
    contextWords: statistics.words,
  };
  return packContainer('dictionary', DICTIONARY_FORMAT, header, {
    geneIds: Float64Array.from(genes, (gene) => Number(gene.geneId)),
    geneTypes: Uint8Array.from(genes, (gene) => header.geneTypes.indexOf(gene.type)),
    ...nestArrays('symbols', StringTable.pack(genes.map((gene) => gene.symbol))),
    ...nestArrays('bands', StringTable.pack(genes.map((gene) => gene.band))),
    nameStarts: runningTotals(genes.map((gene) => gene.names.length)),
    ...nestArrays('names', StringTable.pack(texts)),
    nameGenes: Int32Array.from(genes.flatMap((gene, position) => gene.names.map(() => position))),
    nameKinds: Uint8Array.from(names, (name) => NAME_KINDS.indexOf(name.kind)),
    nameSources: Uint8Array.from(names, (name) => header.nameSources.indexOf(name.source)),
    ...nestArrays('statistics', statistics.arrays),
    ...packIndexes(texts),
  });
}
