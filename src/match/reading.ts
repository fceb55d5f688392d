/** All that can be said of a mention from its text alone. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { TermVector } from '../dictionary/token-index.js';
import type { Rewrite } from '../text/variants.js';
import type { Spelling } from './comparison.js';
import type { TermDifferences } from './differences.js';
import type { Match } from './matcher.js';
import type { StringRecord } from './memory.js';

/** How a candidate was found, surest first. `top` is the paper's one candidate, which has no rivals. */
export const ROUTES = ['exact', 'variant', 'reordered', 'remembered', 'near', 'abbreviation', 'top'] as const;
export const ROUTE = Object.fromEntries(ROUTES.map((route, rank) => [route, rank])) as Record<
  (typeof ROUTES)[number],
  number
>;

export interface Candidate extends Match, Spelling {
  route: number;
  rewrite?: Rewrite;
  coverage: number;
  differences: TermDifferences;
  /** The log-odds that two names which differ in this way are one gene's. */
  likeness: number;
  citations: number;
}

export interface Reading {
  text: string;
  key: string;
  terms: readonly string[];
  vector: TermVector;
  /** The top ten's names and scores. Objects would take four times the room, in thousands of cached readings. */
  topNames: number[];
  topScores: number[];
  /** Surest route first, then most cited. */
  candidates: Candidate[];
  /** Why there are no candidates. */
  dropped?: 'no-match' | 'tie' | 'blocked';
  /** The genes named by this name and one more number or letter. */
  members: number[];
  /** The genes that have a spelled-out name's initials as a name, as PTK2 has FAK. */
  byInitials: number[];
  record: StringRecord;
  /** What unlabelled abstracts defined it as: as a short form, or else as a long form. */
  defined: StringRecord;
  /** How a tagger read it in unlabelled abstracts. */
  used: StringRecord;
  /** Room for the filter to keep the features that it works out from all this. */
  features?: number[];
}

export function topTenOf({ topNames, topScores }: Reading, { nameGenes }: Dictionary): Match[] {
  return topNames.map((name, rank) => ({ gene: nameGenes[name], name, score: topScores[rank] }));
}

export function bestScoreOf({ topScores }: Reading): number {
  return topScores.length > 0 ? topScores[0] : 0;
}
