/** Trains the judgement of whether a named gene is the human one. */
import { calibrated } from '../filter/filter.js';
import type { Name } from '../filter/name.js';
import type { WordWeights } from '../filter/wording.js';
import { SPECIES_FEATURES, SpeciesJudge, type SpeciesModel, SpeciesRows } from '../filter/species.js';
import { type Boosting, trainBoostedTrees } from '../learn/boosted-trees.js';

import { steps } from '../learn/ensemble.js';
import { calibrate } from '../learn/regression.js';
import { foldedAnnotations, type TaggedDocument } from '../pipeline/stages.js';
import { heldOutMargins, learnFrom, type Learner, type Row } from './cross-validation.js';
import { annotationsOf, foldsOf, type LabelledDocument } from './labels.js';
import { fitWording } from './wording.js';

export interface NamedDocument {
  labelled: LabelledDocument;
  tagged: TaggedDocument;
  names: Name[];
}

const BOOSTING: Omit<Boosting, 'seed'> = { trees: 90, depth: 3, learningRate: 0.1, featureShare: 0.5, damping: 20 };
const AFTER_OTHER_LOG_ODDS = -3;

/** For the share of each document's genes that are human. */
function fitWordWeights(documents: readonly NamedDocument[], seed: number): WordWeights {
  const texts = documents.map(({ labelled, tagged }) => {
    const geneIds = new Set(
      tagged.document.annotations?.flatMap(({ kind, geneIds }) => (kind === 'gene' ? geneIds : [])),
    );
    return { tagged, cases: [...geneIds].map((geneId) => labelled.genes.has(geneId)) };
  });
  return fitWording(texts, seed);
}

/** As `trainSpecies`, with a model that is trained already. */
export function keepSpecies(documents: readonly NamedDocument[], model?: SpeciesModel): () => SpeciesModel | undefined {
  const judge = model && new SpeciesJudge(model);
  for (const { names, tagged } of documents) if (names.length > 0) judge?.judge(names, tagged);
  return () => model;
}

/** Sets every name's `human` from held-out models, and returns a way to train the final one. */
export function trainSpecies(documents: readonly NamedDocument[], seed: number): () => SpeciesModel {
  const features = Object.keys(SPECIES_FEATURES);
  const directions = Object.values(SPECIES_FEATURES).map(({ direction }) => direction);
  const rows: (Row & { name: Name })[] = [];
  for (const fold of foldsOf(documents.map(({ labelled }) => labelled))) {
    const maker = new SpeciesRows(
      features,
      fitWordWeights(
        documents.filter(({ labelled }) => labelled.fold !== fold),
        seed,
      ),
    );
    for (const { labelled, tagged, names } of documents.filter((document) => document.labelled.fold === fold)) {
      const annotations = foldedAnnotations(tagged);
      maker.forEachName(names, tagged, (name, row) => {
        const geneIds = annotationsOf(name, annotations).flatMap((annotation) => annotation.geneIds);
        const chosen = tagged.dictionary.geneId(name.choice?.candidate.gene ?? 0);
        const label =
          geneIds.length === 0 ? undefined : [chosen, ...geneIds].some((geneId) => labelled.genes.has(geneId));
        rows.push({ name, features: row.slice(), label, weight: 0.5 * (labelled.weight ?? 1) * name.named, fold });
      });
    }
  }
  // "Yeast Rad51" is yeast's even in a text about humans, which the abstracts show too seldom for the trees to find out.
  const start = steps(features.indexOf('after-other'), [0.99], AFTER_OTHER_LOG_ODDS, BOOSTING.depth);
  const learn: Learner = (examples) => trainBoostedTrees(examples, { ...BOOSTING, seed, directions }, start);
  const margins = heldOutMargins(rows, learn);
  const telling = [...rows.keys()].filter((i) => rows[i].label !== undefined && rows[i].name.named >= 0.3);
  const calibration = calibrate(
    telling.map((i) => margins[i]),
    telling.map((i) => rows[i].label === true),
  );
  rows.forEach(({ name }, i) => (name.human = calibrated(margins[i], calibration)));
  return () => ({ features, calibration, words: fitWordWeights(documents, seed), ensemble: learnFrom(rows, learn) });
}
