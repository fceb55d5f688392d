import type { JudgedGene, MatchedGene, MentionExplanation } from '../pipeline/explanation.js';

export type CandidateRow = MatchedGene & Partial<Pick<JudgedGene, 'route' | 'probability'>>;

/** The genes that the filter judged, the chosen one first, and then the rest of the top ten. */
export function candidateRows({ candidates, topTen }: MentionExplanation): CandidateRow[] {
  const judged = new Set(candidates.map(({ geneId }) => geneId));
  return [...candidates, ...topTen.filter(({ geneId }) => !judged.has(geneId))];
}
