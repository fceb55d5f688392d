/** Trains a model of the default kind by going on from another, so that a small corpus is enough. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { ModelParts } from '../pipeline/model.js';
import { DEFAULT_RECIPE, type DefaultRecipe, tagHeldOut, trainDefault } from './default-model.js';
import { DEFAULT_TRAINING } from './designs.js';
import { judgeAll, type JudgedDocument } from './evidence.js';
import type { LabelledDocument } from './labels.js';
import { TaggerTrainer } from './tagger.js';

const ADDED_TREES = 60;
/** On fewer, BECIP's rates and the gene threshold are too noisy to replace the base's. */
const LEAST_DOCUMENTS_OF_RULES = 200;
/** The base's species model learned from hundreds of each. A new one needs this many with and without other species. */
const LEAST_DOCUMENTS_OF_SPECIES = 200;

function teachesSpecies(documents: readonly LabelledDocument[]): boolean {
  const foreign = documents.filter(({ document, genes }) =>
    document.annotations?.some(({ kind, geneIds }) => kind === 'gene' && geneIds.some((id) => !genes.has(id))),
  ).length;
  return Math.min(foreign, documents.length - foreign) >= LEAST_DOCUMENTS_OF_SPECIES;
}

export function adaptModel(
  base: ModelParts,
  documents: readonly LabelledDocument[],
  dictionary: Dictionary,
  seed: number,
): { heldOut: JudgedDocument[]; model: ModelParts } {
  const trainer = new TaggerTrainer(base.tagger.header, documents, [dictionary]);
  const taggerWithout = (fold?: number): ModelParts['tagger'] =>
    trainer.train({ ...DEFAULT_TRAINING, seed }, (example) => documents[example].fold !== fold, base.tagger);
  const recipe: DefaultRecipe = {
    ...DEFAULT_RECIPE,
    settings: base.settings,
    features: base.filter.features,
    boosting: { ...DEFAULT_RECIPE.boosting, trees: ADDED_TREES, depth: base.filter.ensemble.depth, seed },
    species: base.species !== undefined && teachesSpecies(documents),
    base,
  };
  const { heldOut, finalModel } = trainDefault(tagHeldOut(documents, [dictionary], taggerWithout), recipe);
  const model = finalModel('custom', taggerWithout());
  if (documents.length >= LEAST_DOCUMENTS_OF_RULES) return { heldOut, model };
  const { evidence, geneThreshold, corpusEvidence } = base;
  return { heldOut: judgeAll(heldOut, base), model: { ...model, evidence, geneThreshold, corpusEvidence } };
}
