/** What the filter judges. A document's repeats of one string are one name, and get one decision. */
import type { Candidate, Reading } from '../match/reading.js';
import type { Proposal } from '../tag/proposals.js';

/** The other half of an abbreviation that the text defines. */
export interface Partner {
  /** What the partner is to the name. A stem's long form is that of `HNF` in `HNF-6`, with the ending put back. */
  role: 'long' | 'short' | 'stem';
  reading: Reading;
  /** The tagger's view of the partner. */
  gene: number;
  family: number;
  inName: number;
}

/** What the rest of the document says for a candidate. */
export interface Support {
  /** The TFIDF score of the partner against this gene's names, and the share of its words that they hold. */
  partnerScore: number;
  partnerCoverage: number;
  /** How the partner reaches this gene: 2 by key, 1 in another word order or from training, else 0. */
  partnerKey: number;
  /** The likelihood of the document's other names that can mean this gene. */
  otherNames: number;
  /** The share of the gene's best-covered long name that the document has. */
  fullName: number;
  contextWords: number;
  coCited: number;
  /** 2 where the text gives the gene's band, 1 its chromosome, −1 only other places, 0 no place. */
  location: number;
}

export interface Choice {
  candidate: Candidate;
  support: Support;
  /** The filter's output. */
  margin: number;
}

export interface Name {
  reading: Reading;
  /** In order of position. */
  occurrences: Proposal[];
  /** The occurrence that the tagger is surest is a gene. */
  best: Proposal;
  partner?: Partner;
  choices: Choice[];
  /** How many of the document's other names are this one with an ending, as JNK1 is to JNK. */
  extensions: number;
  /** How many differ from it only in their last number or letter. */
  siblings: number;
  /** What the words around it and its own last word meant in training, as shares of genes. */
  neighbours: { before: number; last: number; after: number };
  /** The log-odds that the text means one gene by a family's name. */
  usage: number;
  /** The filter's decision: the best choice, and the probability that the name means that gene in any species. */
  choice?: Choice;
  named: number;
  /** The probability that it is the human gene. */
  human: number;
}

export function noSupport(): Support {
  return {
    partnerScore: 0,
    partnerCoverage: 0,
    partnerKey: 0,
    otherNames: 0,
    fullName: 0,
    contextWords: 0,
    coCited: 0,
    location: 0,
  };
}
