/** In order of authority: where sources disagree on a name's kind, the earliest wins. Stored by position. */
export const NAME_KINDS = [
  'added',
  'symbol',
  'name',
  'previous-symbol',
  'alias',
  'previous-name',
  'other-name',
  'function',
] as const;
export type NameKind = (typeof NAME_KINDS)[number];
export const LAST_OFFICIAL_KIND = NAME_KINDS.indexOf('name');

export interface GeneName {
  text: string;
  kind: NameKind;
  /** The `name` of one of the dictionary's sources. */
  source: string;
}

/** What the literature as a whole says about a gene. No single paper can be read back from it. */
export interface GeneStatistics {
  /** The number of papers linked to the gene. */
  citations: number;
  /** The genes that share most papers with it. */
  coCited: { geneId: string; papers: number }[];
  /** Porter stems of the words that set its functions apart from other genes'. */
  contextWords: string[];
}

export interface GeneRecord {
  geneId: string;
  symbol: string;
  /** As NCBI spells it, such as `protein-coding`, `ncRNA` or `pseudo`. Empty when unknown. */
  type: string;
  /** Such as `17p13.1`. Empty when unknown. */
  band: string;
  /** No two have the same text. */
  names: GeneName[];
  statistics?: GeneStatistics;
}

export interface DictionarySource {
  /** Such as `gene_info`, `hgnc`, `uniprot`, `lexicon`, `org.Hs.eg.db` or `user`. */
  name: string;
  /** The file's base name. */
  file: string;
  date?: string;
  terms?: string;
}

/** A name that is never linked to `geneId`, or to any gene when that is absent. */
export interface BlockedName {
  text: string;
  geneId?: string;
}

/** Everything a dictionary knows. Its indexes can be rebuilt from this alone. */
export interface DictionaryContents {
  /** The first half of the label in results, such as `human`. */
  name: string;
  /** The NCBI taxon of its genes. */
  taxon: string;
  sources: DictionarySource[];
  genes: GeneRecord[];
  blocked: BlockedName[];
}
