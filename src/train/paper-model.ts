/** Trains the model of Kuo et al. (2007) from abstracts and their gold lists. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { InputError, UsageError } from '../errors.js';
import { calibrated, Filter, PAPER_FEATURES } from '../filter/filter.js';
import { allFindings } from '../filter/select.js';
import { trainAdaBoost } from '../learn/adaboost.js';
import type { Metric } from '../match/matcher.js';
import { TIE_RULES, type TieRule } from '../match/ties.js';
import { loadTagger, type ModelParts, type PipelineSettings } from '../pipeline/model.js';
import { MatchStage, propose, TagStage } from '../pipeline/stages.js';
import { compactTagger } from '../tag/compact.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import { Vocabulary } from '../text/tokens.js';
import type { TaggedExample } from './default-model.js';
import { corpusEvidenceOf, fitPlainRules, type HeldOutDocument, judgeAll, type JudgedDocument } from './evidence.js';
import { type Labeller, trainFilter } from './filter.js';
import type { LabelledDocument } from './labels.js';
import type { NamedDocument } from './species.js';

const STUMPS = 30;

export const PAPER_METRICS = ['tfidf', 'jaro', 'jaro-winkler'] as const satisfies Metric[];
export type PaperMetric = (typeof PAPER_METRICS)[number];

export interface PaperChoices {
  metric: PaperMetric;
  delta: number;
  tieRule: TieRule;
}

/** The best row of the paper's Table 1. */
export const PAPER_BEST: PaperChoices = { metric: 'jaro', delta: 0.95, tieRule: 'substring' };

export function checkChoices({ metric, delta, tieRule }: PaperChoices): void {
  if (!PAPER_METRICS.includes(metric))
    throw new UsageError(`the metric must be one of ${PAPER_METRICS.join(', ')}, not ${metric}`);
  if (!TIE_RULES.includes(tieRule))
    throw new UsageError(`the tie rule must be one of ${TIE_RULES.join(', ')}, not ${tieRule}`);
  if (!(delta >= 0 && delta <= 1)) throw new UsageError(`δ must be from 0 to 1, not ${delta}`);
}

function paperSettings({ metric, delta, tieRule }: PaperChoices): PipelineSettings {
  return {
    proposals: { dictionaryHits: false, composites: false, leastProbability: 0 },
    matching: { metric, delta, tieRule, floor: 0, variants: false },
    abbreviations: false,
    context: false,
    resolveOverlaps: false,
  };
}

/** A default model's tagger offers every span that is at all likely, which twelve match scores cannot sort out. */
export function loadPaperTagger(nameOrPath: string = 'paper'): TaggerModel {
  const tagger = loadTagger(nameOrPath);
  if (tagger.header.decoding !== 'best-path')
    throw new InputError(`${nameOrPath}: its tagger suits only the default kind; give one from "train tagger"`);
  return tagger;
}

/** Step 1. */
export function tagAll(
  documents: readonly LabelledDocument[],
  tagger: TaggerModel,
  dictionary: Dictionary,
): TaggedExample[] {
  const stage = new TagStage(tagger, dictionary, new Vocabulary(Infinity));
  return documents.map((labelled) => ({ labelled, tagged: stage.tag(labelled.document) }));
}

/** Step 2. */
export function matchAll(
  examples: readonly TaggedExample[],
  choices: PaperChoices,
  dictionary: Dictionary,
): NamedDocument[] {
  const settings = paperSettings(choices);
  const stage = new MatchStage(settings, dictionary);
  return examples.map((example) => ({
    ...example,
    names: stage.match(example.tagged, propose(example.tagged, settings)),
  }));
}

/** A mention is positive when its top ID is in its abstract's gold list. A name stands for all its mentions. */
const goldListLabeller: Labeller =
  ({ labelled }) =>
  (name, geneId) => ({ label: labelled.genes.has(geneId), weight: name.occurrences.length });

function withFindings(document: NamedDocument): HeldOutDocument {
  return { ...document, findings: allFindings(document.names) };
}

export interface PaperTraining {
  /** The training documents as held-out filters judged them. */
  heldOut: JudgedDocument[];
  /** Judges other documents as the final model does. */
  judge(documents: readonly NamedDocument[]): JudgedDocument[];
  /** For `packModel`. */
  finalModel(name: string, tagger: TaggerModel): ModelParts;
}

/** Step 3, on documents that were matched under the same choices. */
export function trainPaper(documents: readonly NamedDocument[], choices: PaperChoices): PaperTraining {
  const filter = trainFilter(documents, PAPER_FEATURES, goldListLabeller, (examples) =>
    trainAdaBoost(examples, STUMPS),
  );
  const found = documents.map(withFindings);
  // AdaBoost accepts a positive margin, whatever probability calibration gives that.
  const rules = fitPlainRules(found, calibrated(0, filter.calibration));
  const heldOut = judgeAll(found, rules);
  return {
    heldOut,
    judge: (others) => {
      const final = new Filter(filter.finalModel());
      for (const { names, tagged } of others) final.judge(names, tagged);
      return judgeAll(others.map(withFindings), rules);
    },
    finalModel: (name, tagger) => ({
      ...{ name, ...rules },
      tagger: compactTagger(tagger),
      settings: paperSettings(choices),
      memory: new Map(),
      filter: filter.finalModel(),
      corpusEvidence: corpusEvidenceOf(heldOut),
    }),
  };
}
