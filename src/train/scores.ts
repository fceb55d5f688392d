/** Scores of labelled documents at two points of the pipeline. */
import { pooledScores, type Scores } from '../evaluate/scores.js';
import type { JudgedDocument } from './evidence.js';

function scoreVerdicts(documents: readonly JudgedDocument[], acceptedOnly: boolean): Scores {
  const whole = documents.filter(({ labelled }) => !labelled.excerpt);
  return pooledScores(
    whole.map(({ labelled, tagged, verdicts }) => {
      const found = verdicts.filter(({ accepted }) => accepted || !acceptedOnly);
      const tp = found.filter(({ gene }) => labelled.genes.has(tagged.dictionary.geneId(gene))).length;
      return { tp, fp: found.length - tp, fn: labelled.genes.size - tp };
    }),
  );
}

/** Every gene that the dictionary gave, before the filter. */
export function scoreMatched(documents: readonly JudgedDocument[]): Scores {
  return scoreVerdicts(documents, false);
}

export function scoreAccepted(documents: readonly JudgedDocument[]): Scores {
  return scoreVerdicts(documents, true);
}
