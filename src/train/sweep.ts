/** Scores the paper's Steps 2 and 3 for many settings, with one search of the dictionary for each metric. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { pooledScores, type Scores } from '../evaluate/scores.js';
import { topTenOf } from '../match/reading.js';
import { settleTie, type TieRule } from '../match/ties.js';
import type { TaggedExample } from './default-model.js';
import { assignFolds } from './labels.js';
import { matchAll, type PaperChoices, type PaperMetric, trainPaper } from './paper-model.js';
import { scoreAccepted, scoreMatched } from './scores.js';
import type { NamedDocument } from './species.js';

export interface SweepPlan {
  metrics: readonly PaperMetric[];
  tieRules: readonly TieRule[];
  deltas: readonly number[];
  /** Scored in place of the held-out folds. */
  test?: readonly TaggedExample[];
  /** Cross-validates once for each seed, and pools the counts, in place of the documents' own folds. */
  splits?: { folds: number; seeds: readonly number[] };
}

export interface SweepRow extends PaperChoices {
  step2: Scores;
  step3: Scores;
}

/** Whatever another δ or tie rule keeps, these keep too, and for the same gene. */
const LOOSEST = { delta: 0, tieRule: 'substring' } as const;

/** Copies of the names, without the genes that stricter choices drop. */
function narrowed(documents: readonly NamedDocument[], { delta, tieRule }: PaperChoices): NamedDocument[] {
  return documents.map((document) => ({
    ...document,
    names: document.names.flatMap((name) => {
      const { dictionary } = document.tagged;
      const top = topTenOf(name.reading, dictionary);
      const kept = top[0]?.score >= delta && settleTie(name.reading.text, top, tieRule, dictionary);
      return kept ? { ...name, choices: name.choices.map((choice) => ({ ...choice })) } : [];
    }),
  }));
}

function refolded(documents: readonly NamedDocument[], folds: number, seed: number): NamedDocument[] {
  return assignFolds(documents, folds, seed).map(({ fold, ...document }) => ({
    ...document,
    labelled: { ...document.labelled, fold },
  }));
}

/** A row for each metric, tie rule and δ, in that order, each with a filter of its own. */
export function sweep(training: readonly TaggedExample[], dictionary: Dictionary, plan: SweepPlan): SweepRow[] {
  const { metrics, tieRules, deltas, test, splits } = plan;
  return metrics.flatMap((metric) => {
    const matched = matchAll([...training, ...(test ?? [])], { metric, ...LOOSEST }, dictionary);
    const [learned, unseen] = [matched.slice(0, training.length), matched.slice(training.length)];
    const foldings = splits?.seeds.map((seed) => refolded(learned, splits.folds, seed)) ?? [learned];
    const rowOf = (choices: PaperChoices): SweepRow => {
      const runs = foldings.map((documents) => {
        const trained = trainPaper(narrowed(documents, choices), choices);
        return test ? trained.judge(narrowed(unseen, choices)) : trained.heldOut;
      });
      return { ...choices, step2: scoreMatched(runs[0]), step3: pooledScores(runs.map(scoreAccepted)) };
    };
    return tieRules.flatMap((tieRule) => deltas.map((delta) => rowOf({ metric, tieRule, delta })));
  });
}
