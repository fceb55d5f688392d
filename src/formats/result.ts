import type { Span } from '../text/span.js';

export const RESULT_SCHEMA = 1;

export const REJECTION_REASONS = ['no-match', 'tie', 'filter', 'family', 'nonhuman', 'blocked'] as const;
export type RejectionReason = (typeof REJECTION_REASONS)[number];

/** A gene in one document, with the probability that the document mentions it. */
export interface GeneResult {
  geneId: string;
  symbol: string;
  confidence: number;
}

/** A stretch of text that may name a gene. A composite such as ERK1/2 gives one mention for each gene. */
export interface Mention extends Span {
  text: string;
  /** The top candidate, or `null` where there is none. */
  geneId: string | null;
  confidence: number;
  accepted: boolean;
  reason?: RejectionReason;
}

/** What genepin says of one document. Offsets are string indices in the library, and code points in files. */
export interface Result {
  id: string;
  pmid?: string;
  version?: number;
  schema: number;
  /** A name and a checksum, such as `default@1a2b3c`. */
  model: string;
  dictionary: string;
  /** Most confident first. */
  genes: GeneResult[];
  rejectedGenes: GeneResult[];
  /** In order of position. */
  mentions: Mention[];
  text?: string;
}
