/** Trains a model file from a user's labelled documents. */
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { checkWritable, saveDictionary as saveFile } from '../dictionary/build.js';
import { Dictionary, HUMAN_TAXON } from '../dictionary/dictionary.js';
import { InputError, UsageError } from '../errors.js';
import { type Scores, scoreGenes } from '../evaluate/scores.js';
import { readShared } from '../formats/container.js';
import { type InputFormat, listInputFiles } from '../formats/read.js';
import type { TieRule } from '../match/ties.js';
import { loadModel, loadTagger, type ModelParts, modelPath, packModel } from '../pipeline/model.js';
import { Normalizer } from '../pipeline/normalizer.js';
import { adaptModel } from './adapt.js';
import { readTrainingCorpus } from './corpus.js';
import { DEFAULT_FOLDS, type LabelledDocument } from './labels.js';
import {
  checkChoices,
  loadPaperTagger,
  matchAll,
  PAPER_BEST,
  type PaperChoices,
  type PaperMetric,
  tagAll,
  trainPaper,
} from './paper-model.js';
import { scoreAccepted, scoreMatched } from './scores.js';

export const MODEL_KINDS = ['default', 'paper'] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

export interface TrainOptions {
  /** Files or folders of documents, in any input format. */
  corpus: string | readonly string[];
  /** Where the model is written. */
  output: string;
  /** A list of each document's genes. Without it, the corpus must be annotated PubTator or BioC. */
  gold?: string;
  /** `paper` where `gold`, `metric`, `delta` or `tieRule` is given, else `default`. */
  kind?: ModelKind;
  metric?: PaperMetric;
  /** The least match score. */
  delta?: number;
  tieRule?: TieRule;
  /** A tagger file or a model, in place of the tagger of the bundled model of this kind. */
  tagger?: string;
  /** The path of a dictionary file, in place of the bundled one. */
  dictionary?: string;
  inputFormat?: InputFormat;
  folds?: number;
  /** The same seed and files give the same bytes. */
  seed?: number;
  onWarning?: (message: string) => void;
}

export interface TrainResult {
  kind: ModelKind;
  documents: number;
  folds: number;
  /** Cross-validated, over (document, gene) pairs. */
  scores: Scores;
  /** On the same documents: for the `paper` kind the matches before the filter, else the bundled model. */
  baseline: Scores;
}

type Trained = Pick<TrainResult, 'scores' | 'baseline'> & { model: ModelParts };

function kindOf({ kind, gold, metric, delta, tieRule }: TrainOptions): ModelKind {
  if (kind !== undefined && !MODEL_KINDS.includes(kind))
    throw new UsageError(`the kind must be one of ${MODEL_KINDS.join(', ')}, not ${kind}`);
  const hasChoices = (metric ?? delta ?? tieRule) !== undefined;
  if (kind === 'default' && gold !== undefined)
    throw new UsageError('the default kind learns from annotated mentions; a gold list trains the paper kind');
  if (kind === 'default' && hasChoices) throw new UsageError('metric, δ and tie rule are for the paper kind only');
  return kind ?? (gold !== undefined || hasChoices ? 'paper' : 'default');
}

function paperKind(
  documents: LabelledDocument[],
  dictionary: Dictionary,
  choices: PaperChoices,
  taggerSource?: string,
): Trained {
  const tagger = loadPaperTagger(taggerSource);
  const trained = trainPaper(matchAll(tagAll(documents, tagger, dictionary), choices, dictionary), choices);
  const [scores, baseline] = [scoreAccepted(trained.heldOut), scoreMatched(trained.heldOut)];
  return { scores, baseline, model: trained.finalModel('custom-paper', tagger) };
}

function defaultKind(documents: LabelledDocument[], dictionary: Dictionary, seed: number, tagger?: string): Trained {
  const bundled = loadModel('default');
  const base = {
    ...bundled,
    tagger: tagger === undefined ? bundled.tagger : loadTagger(tagger),
    species: dictionary.taxon === HUMAN_TAXON ? bundled.species : undefined,
  };
  const { heldOut, model } = adaptModel(base, documents, dictionary, seed);
  const normalizer = new Normalizer(bundled, dictionary);
  const found = ({ document }: LabelledDocument): Set<string> =>
    new Set(normalizer.normalize(document).genes.map(({ geneId }) => geneId));
  const baseline = scoreGenes(
    new Map(documents.map(({ document, genes }) => [document.id, genes])),
    new Map(documents.map((labelled) => [labelled.document.id, found(labelled)])),
  );
  return { scores: scoreAccepted(heldOut), baseline, model };
}

/** Writes a model that `normalize --model` and `load` take. It leaves the whole file or none. */
export async function trainModel(options: TrainOptions): Promise<TrainResult> {
  const { corpus, output, gold, tagger, dictionary: path = BUNDLED_DICTIONARY, folds = DEFAULT_FOLDS } = options;
  const { metric = PAPER_BEST.metric, delta = PAPER_BEST.delta, tieRule = PAPER_BEST.tieRule, seed = 1 } = options;
  const inputs = [corpus ?? []].flat();
  if (inputs.length === 0 || !output) throw new UsageError('training needs a corpus and the name of an output file');
  const kind = kindOf(options);
  const choices = { metric, delta, tieRule };
  checkChoices(choices);
  checkWritable(output, [...listInputFiles(inputs), path, modelPath(tagger ?? kind), ...(gold ? [gold] : [])]);
  const dictionary = Dictionary.open(readShared(path), path);
  const documents = await readTrainingCorpus({ ...options, inputs }, dictionary, { folds, seed });
  const { model, scores, baseline } =
    kind === 'paper'
      ? paperKind(documents, dictionary, choices, tagger)
      : defaultKind(documents, dictionary, seed, tagger);
  if (scores.tp + baseline.tp === 0) {
    throw new InputError(
      `${gold ?? inputs[0]}: none of its genes was found in the texts, so there is nothing to learn; do the labels belong to them?`,
    );
  }
  await saveFile(output, packModel(model));
  return { kind, documents: documents.length, folds, scores, baseline };
}
