import type { Span } from '../text/span.js';

/** A title, an abstract or a paragraph of full text. */
export interface Passage extends Span {
  /** `title`, `abstract`, or what the source calls it. */
  type: string;
}

/** A span that a corpus or another tagger marked. */
export interface Annotation extends Span {
  /** `family` covers families, complexes and domains; `other` is anything that is no gene, such as a disease. */
  kind: 'gene' | 'family' | 'other';
  /** Entrez Gene IDs of any species. Empty for `other`. */
  geneIds: string[];
  /** The NCBI taxon of those genes, where the source names it. */
  taxon?: string;
}

/** A text to be normalized. All offsets are JavaScript string indices into `text`. */
export interface Document {
  id: string;
  pmid?: string;
  version?: number;
  text: string;
  /** In order. No sentence runs from one into the next. */
  passages?: Passage[];
  /** Section labels such as `METHODS:`, which are never tagged. */
  labels?: Span[];
  /** Raised text, such as the `V600E` of `BRAF<sup>V600E</sup>`. */
  superscripts?: Span[];
  annotations?: Annotation[];
}

/** PubMed's notice that a record is withdrawn. */
export interface Deletion {
  id: string;
  pmid: string;
  deleted: true;
}

export function isDeletion(record: object): record is Deletion {
  return 'deleted' in record && record.deleted === true;
}
