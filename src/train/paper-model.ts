/** Trains the model of Kuo et al. (2007) from abstracts and their gold lists. */
import { calibrated, PAPER_FEATURES } from '../filter/filter.js';
import { allFindings } from '../filter/select.js';
import { trainAdaBoost } from '../learn/adaboost.js';
import type { Metric } from '../match/matcher.js';
import type { TieRule } from '../match/ties.js';
import type { ModelParts, PipelineSettings } from '../pipeline/model.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import { corpusEvidenceOf, fitPlainRules, judgeAll, type JudgedDocument } from './evidence.js';
import { type Labeller, trainFilter } from './filter.js';
import type { NamedDocument } from './species.js';

const STUMPS = 30;

export interface PaperChoices {
  metric: Metric;
  delta: number;
  tieRule: TieRule;
}

export function paperSettings(choices: PaperChoices): PipelineSettings {
  return {
    proposals: { dictionaryHits: false, composites: false, leastProbability: 0 },
    matching: { ...choices, floor: 0, variants: false },
    abbreviations: false,
    context: false,
    resolveOverlaps: false,
  };
}

/** A mention is positive when its top ID is in its abstract's gold list. A name stands for all its mentions. */
const goldListLabeller: Labeller =
  ({ labelled }) =>
  (name, geneId) => ({ label: labelled.genes.has(geneId), weight: name.occurrences.length });

export interface PaperTraining {
  /** The training documents as held-out filters judged them. */
  heldOut: JudgedDocument[];
  finalModel(name: string, tagger: TaggerModel): ModelParts;
}

/** `documents` are matched under `paperSettings(choices)`. */
export function trainPaper(documents: readonly NamedDocument[], choices: PaperChoices): PaperTraining {
  const filter = trainFilter(documents, PAPER_FEATURES, goldListLabeller, (examples) =>
    trainAdaBoost(examples, STUMPS),
  );
  const found = documents.map((document) => ({ ...document, findings: allFindings(document.names) }));
  // AdaBoost accepts a positive margin, whatever probability calibration gives that.
  const rules = fitPlainRules(found, calibrated(0, filter.calibration));
  const heldOut = judgeAll(found, rules);
  return {
    heldOut,
    finalModel: (name, tagger) => ({
      ...{ name, tagger, ...rules },
      settings: paperSettings(choices),
      memory: new Map(),
      filter: filter.finalModel(),
      corpusEvidence: corpusEvidenceOf(heldOut),
    }),
  };
}
