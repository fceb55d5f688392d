/** The default model's accuracy on the training abstracts, each judged by models that never saw it. */
import { expectedCalibrationError } from '../src/evaluate/calibration.js';
import { averagePrecision } from '../src/evaluate/ranking.js';
import { type GeneSets, scoreGenes } from '../src/evaluate/scores.js';
import { CITATION_FEATURES, CONTEXT_FEATURES, DEFINITION_FEATURES } from '../src/filter/choice-features.js';
import { PARTNER_FEATURES, USAGE_FEATURES } from '../src/filter/name-features.js';
import { SCORE_FEATURES } from '../src/filter/score-features.js';
import { type DefaultRecipe, trainDefault } from '../src/train/default-model.js';
import { heldOutBags, type JudgedDocument } from '../src/train/evidence.js';
import { openDictionary, TRAINING_SETS, type TrainingSet } from './corpora.js';
import { TRAINING_DICTIONARIES, type TrainingData } from './default-training.js';
import { markdownTable } from './figures.js';
import { scoreCells } from './test-sets.js';

export type TrainingDictionary = (typeof TRAINING_DICTIONARIES)[number];
export type HeldOut = Record<TrainingDictionary, (JudgedDocument & { set: TrainingSet })[]>;

const NAMES = {
  bc2gn: "BioCreative's 281",
  gnormplus: 'Rest of GNormPlus',
  'nlm-gene': 'NLM-Gene',
  biored: 'BioRED train and dev',
};
const BIOCREATIVE_TARGETS = { bundled: 0.81, merged: 0.83 };

export async function crossValidate(data: TrainingData, recipe: DefaultRecipe = data.recipe): Promise<HeldOut> {
  const documents = trainDefault(data.examples, recipe, data.orthologs)
    .heldOut.filter(({ labelled }) => !labelled.excerpt)
    .map((document) => ({ ...document, set: data.setOf(document.labelled.document.id) }));
  const [bundled, merged] = await Promise.all(TRAINING_DICTIONARIES.map(openDictionary));
  return {
    bundled: documents.filter(({ tagged }) => tagged.dictionary === bundled),
    merged: documents.filter(({ tagged }) => tagged.dictionary === merged),
  };
}

function goldAndAccepted(documents: readonly JudgedDocument[]): [GeneSets, GeneSets] {
  const accepted = (document: JudgedDocument): Set<string> =>
    new Set(heldOutBags(document).flatMap((bag) => (bag.accepted ? bag.geneId : [])));
  return [
    new Map(documents.map(({ labelled }) => [labelled.document.id, labelled.genes])),
    new Map(documents.map((document) => [document.labelled.document.id, accepted(document)])),
  ];
}

export function heldOutF(heldOut: HeldOut, dictionary: TrainingDictionary, set?: TrainingSet): number {
  return scoreGenes(...goldAndAccepted(heldOut[dictionary].filter((document) => !set || document.set === set))).f1;
}

export function crossValidationTable(heldOut: HeldOut): string {
  const rows = TRAINING_SETS.flatMap((set) =>
    TRAINING_DICTIONARIES.map((dictionary) => {
      const documents = heldOut[dictionary].filter((document) => document.set === set);
      const target = BIOCREATIVE_TARGETS[dictionary];
      const verdict =
        set === 'bc2gn' ? `${target}${heldOutF(heldOut, dictionary, set) >= target ? '' : ' (missed)'}` : '';
      const calibration = expectedCalibrationError(documents.flatMap(heldOutBags)).toFixed(3);
      return [NAMES[set], dictionary, ...scoreCells(...goldAndAccepted(documents)), verdict, calibration];
    }),
  );
  return markdownTable(['Abstracts', 'Dictionary', 'P', 'R', 'F', '95% interval', 'Target', 'Calibration error'], rows);
}

function dropFeatures({ features }: DefaultRecipe, ...groups: object[]): void {
  for (const scope of ['reading', 'name', 'choice'] as const) {
    features[scope] = features[scope].filter((name) => !groups.some((group) => name in group));
  }
}

const ABLATIONS: Record<string, (recipe: DefaultRecipe) => void> = {
  'Dictionary hits and repeats': ({ settings }) => (settings.proposals.dictionaryHits = false),
  'Affixes, word order and initials': ({ settings }) => (settings.matching.variants = false),
  Abbreviations: (recipe) => {
    recipe.settings.abbreviations = false;
    dropFeatures(recipe, PARTNER_FEATURES, DEFINITION_FEATURES);
  },
  'Lists, ranges and pairs': ({ settings }) => (settings.proposals.composites = false),
  'The rest of the abstract': (recipe) => dropFeatures(recipe, CONTEXT_FEATURES, USAGE_FEATURES),
  'Citation counts': (recipe) => dropFeatures(recipe, CITATION_FEATURES),
  'Records of labelled strings': (recipe) => (recipe.memory = false),
  'Records from unlabelled abstracts': (recipe) => (recipe.unlabelled = undefined),
  'Likeness and synonyms': (recipe) => (recipe.likeness = undefined),
  Species: (recipe) => (recipe.species = false),
  'The twelve score features': (recipe) => dropFeatures(recipe, SCORE_FEATURES),
  'Trees (stumps in their place)': ({ boosting }) =>
    Object.assign(boosting, { depth: 1, trees: 400, learningRate: 0.3 }),
};

function ablationRow(name: string, heldOut: HeldOut): string[] {
  const documents = [...heldOut.bundled, ...heldOut.merged];
  const ranked = documents.flatMap(heldOutBags).map(({ confidence, positive }) => ({ score: confidence, positive }));
  const gold = documents.reduce((sum, { labelled }) => sum + labelled.genes.size, 0);
  const scores = [undefined, 'bc2gn' as const].flatMap((set) =>
    TRAINING_DICTIONARIES.map((dictionary) => heldOutF(heldOut, dictionary, set)),
  );
  return [name, ...[...scores, averagePrecision(ranked, gold)].map((score) => score.toFixed(3))];
}

/** Retrains everything after the tagger without each capability in turn. */
export async function ablationTable(data: TrainingData, whole: HeldOut): Promise<string> {
  const rows = [ablationRow('Nothing', whole)];
  for (const [name, ablate] of Object.entries(ABLATIONS)) {
    const recipe = structuredClone(data.recipe);
    ablate(recipe);
    rows.push(ablationRow(name, await crossValidate(data, recipe)));
  }
  const header = [
    'Left out',
    'All, bundled',
    'All, merged',
    'The 281, bundled',
    'The 281, merged',
    'Average precision, both',
  ];
  return markdownTable(header, rows);
}
