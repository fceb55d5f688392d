// The estimated class priors of Skounakis and Craven 2003, section 3.2.
import type { CorpusEvidence } from './corpus-evidence.js';

/** The estimate is a ratio of separate guesses, which can pass 1. */
const LEAST_PRIOR = 0.01;
const MOST_PRIOR = 0.99;

/** Sizes are pooled as 1, 2–3, 4–7 and so on, since few bags share any one large size. */
function sizeClass(size: number): number {
  return Math.floor(Math.log2(size));
}

/** P(m > 0 | n), from the size of every bag in the corpus and the labelled corpus's positive bags among them. */
export function estimateClassPriors(
  sizes: ReadonlyMap<string, number>,
  { positiveGenes, positiveRate }: Pick<CorpusEvidence, 'positiveGenes' | 'positiveRate'>,
): (size: number) => number {
  const all = describeSizes([...sizes.values()]);
  const known = describeSizes(positiveGenes.flatMap((geneId) => sizes.get(geneId) ?? []));
  // One average bag joins the known positives, so that a corpus without any of them still has an estimate.
  const meanPositiveSize = (known.instances + all.instances / all.bags) / (known.bags + 1);
  const positiveShare = (positiveRate * all.instances) / meanPositiveSize / all.bags;
  return (size) => {
    const amongAll = (all.classes.get(sizeClass(size)) ?? 1) / all.bags;
    const amongPositive = ((known.classes.get(sizeClass(size)) ?? 0) + amongAll) / (known.bags + 1);
    return Math.min(Math.max((amongPositive * positiveShare) / amongAll, LEAST_PRIOR), MOST_PRIOR);
  };
}

function describeSizes(sizes: number[]): { bags: number; instances: number; classes: Map<number, number> } {
  const classes = new Map<number, number>();
  for (const size of sizes) classes.set(sizeClass(size), (classes.get(sizeClass(size)) ?? 0) + 1);
  return { bags: sizes.length, instances: sizes.reduce((sum, size) => sum + size, 0), classes };
}
