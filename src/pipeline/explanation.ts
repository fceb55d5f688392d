/** Why each mention and gene got its result. Log-odds add up; positive ones count in favour. */
import type { NameKind } from '../dictionary/gene-record.js';
import type { GeneResult, Mention, Result } from '../formats/result.js';

/** A gene, and the name through which a mention reaches it. */
export interface MatchedGene {
  geneId: string;
  symbol: string;
  fullName: string;
  name: string;
  nameKind: NameKind;
  /** The name's TFIDF or softTFIDF score. */
  score: number;
}

export interface JudgedGene extends MatchedGene {
  /** How it was found: `exact`, `variant`, `reordered`, `remembered`, `near`, `abbreviation`, or `top` for the paper's rule. */
  route: string;
  /** The filter's probability that the mention means this gene, in any species. */
  probability: number;
}

export interface Reason {
  feature: string;
  /** What the feature measures, in plain words. */
  says: string;
  value: number;
  logOdds: number;
}

/** A probability as the sum of a base and each feature's part. */
export interface Judgement {
  probability: number;
  baseLogOdds: number;
  /** All that had a part, weightiest first. */
  reasons: Reason[];
}

export interface MentionExplanation extends Mention {
  symbol: string | null;
  /** The name as it was matched: in ASCII, and for a composite the one part that this mention stands for. */
  readAs: string;
  /** The tagger's probabilities that this is a gene, or a family or domain. */
  tagger: { gene: number; family: number };
  /** For the default model's filter, a score under 0.6 counts as 0. */
  topTen: MatchedGene[];
  /** The genes that the filter judged, the chosen one first. */
  candidates: JudgedGene[];
  /** Present when several genes fit the name equally well. */
  tie?: { symbols: string[]; settledBy: 'filter' | 'substring' | null };
  /** Present when the text defines the name, or defines an abbreviation for it. */
  abbreviation?: { shortForm: string; longForm: string; fitsGene: boolean };
  /** Whether the name is in the user's table of added names, which overrules the filter. */
  added: boolean;
  filter?: Judgement;
  /** The probability that the gene is the human one. The mention's confidence is this times the filter's. */
  species?: Judgement;
}

export interface GeneExplanation extends GeneResult {
  fullName: string;
  accepted: boolean;
  /** Each distinct string, with its mentions and the number of BECIP instances that they count as. */
  evidence: { text: string; mentions: number; instances: number; confidence: number }[];
  /** What the whole text says before the mentions are weighed. */
  prior: Judgement;
  /** BECIP's log-likelihood ratio of the mentions. With the prior's log-odds it gives the confidence. */
  evidenceLogOdds: number;
}

export interface Explanation {
  /** What `normalize` gives, with the text. */
  result: Result & { text: string };
  /** The confidence from which a gene is accepted, or `null` when a gene is accepted with any accepted mention. */
  threshold: number | null;
  /** One for each of the result's mentions. */
  mentions: MentionExplanation[];
  /** Accepted and rejected, most confident first. */
  genes: GeneExplanation[];
}
