/** Trains a model of the default kind. Each stage learns from the held-out output of the one before. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import type { WordWeights } from '../filter/wording.js';
import type { LikenessModel } from '../match/likeness.js';
import type { Memory } from '../match/memory.js';
import { nameKey } from '../text/keys.js';
import { fitWording } from './wording.js';
import { ALL_FEATURES, type FilterFeatureNames, FilterRows } from '../filter/filter.js';
import { selectFindings } from '../filter/select.js';
import type { Annotation } from '../formats/document.js';
import { type Boosting, trainBoostedTrees } from '../learn/boosted-trees.js';
import { type EnsembleData, steps } from '../learn/ensemble.js';
import { withEarlyExits } from '../learn/early-exit.js';
import type { ModelParts, PipelineSettings } from '../pipeline/model.js';
import { foldedAnnotations, MatchStage, propose, type TaggedDocument, TagStage } from '../pipeline/stages.js';
import type { Rules } from '../pipeline/verdicts.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import { overlaps, type Span } from '../text/span.js';
import { Vocabulary } from '../text/tokens.js';
import { corpusEvidenceOf, fitLevelRules, judgeAll, type JudgedDocument } from './evidence.js';
import { type Labeller, trainFilter } from './filter.js';
import { annotationsOf, foldsOf, type LabelledDocument, titleExcerpt } from './labels.js';
import { remember, type Sighting, sightingsOf } from './memory.js';
import { keepSpecies, type NamedDocument, trainSpecies } from './species.js';

/** The log-odds under which a choice's exact margin no longer matters. */
const LEAST_MARGIN_OF_INTEREST = -3;
const REDEFINED_LOG_ODDS = -3.5;

export interface DefaultRecipe {
  settings: PipelineSettings;
  features: FilterFeatureNames;
  boosting: Boosting;
  memory: boolean;
  species: boolean;
  /** From `learnDefinitions` and `learnUse`. */
  unlabelled?: Memory;
  /** From `learnLikeness`. */
  likeness?: LikenessModel;
  /** A model to go on from: its memory and trees are added to, and its species model stands unless one is trained. */
  base?: ModelParts;
}

export const DEFAULT_RECIPE: DefaultRecipe = {
  settings: {
    proposals: { dictionaryHits: true, composites: true, leastProbability: 0.25 },
    matching: { metric: 'folded-tfidf', delta: 0.6, tieRule: 'filter', floor: 0.6, variants: true },
    abbreviations: true,
    context: true,
    resolveOverlaps: true,
  },
  features: ALL_FEATURES,
  boosting: { trees: 134, depth: 5, learningRate: 0.12, featureShare: 0.3, damping: 10, seed: 1 },
  memory: true,
  species: true,
};

/** By Entrez Gene ID of another species: the human gene of that name. It lets such labels teach which gene is named. */
export type Orthologs = ReadonlyMap<string, string>;

export interface TaggedExample {
  labelled: LabelledDocument;
  tagged: TaggedDocument;
}

/** Tags each document, and its title alone, once for each dictionary, with the tagger that has not seen its fold. */
export function tagHeldOut(
  documents: readonly LabelledDocument[],
  dictionaries: readonly Dictionary[],
  taggerWithout: (fold: number) => TaggerModel,
): TaggedExample[] {
  return foldsOf(documents).flatMap((fold) => {
    const tagger = taggerWithout(fold);
    const heldOut = documents
      .filter((document) => document.fold === fold)
      .flatMap((document) => [document, ...titleExcerpt(document)]);
    const vocabulary = new Vocabulary(Infinity);
    return dictionaries.flatMap((dictionary) => {
      const stage = new TagStage(tagger, dictionary, vocabulary);
      return heldOut.map((labelled) => ({ labelled, tagged: stage.tag(labelled.document) }));
    });
  });
}

/** The annotations with human IDs only. One that had IDs and keeps none is `foreign`. */
function humanAnnotations(
  { labelled, tagged }: TaggedExample,
  orthologs: Orthologs,
): (Annotation & { foreign: boolean })[] {
  return foldedAnnotations(tagged).map((annotation) => {
    const geneIds = annotation.geneIds.flatMap((geneId) =>
      labelled.genes.has(geneId) ? geneId : (orthologs.get(geneId) ?? []),
    );
    return { ...annotation, geneIds, foreign: geneIds.length === 0 && annotation.geneIds.length > 0 };
  });
}

/** For each labelled string that has numbered members, as JNK has: whether it is labelled as a gene. */
function familyNamesAsGenes({ tagged: { document, dictionary } }: TaggedExample): boolean[] {
  const names = document.annotations?.filter(({ kind }) => kind !== 'other') ?? [];
  const kinds = new Map(
    names.map(({ start, end, kind, geneIds }) => [
      nameKey(document.text.slice(start, end)),
      kind === 'gene' && geneIds.length > 0,
    ]),
  );
  return [...kinds].filter(([key]) => familyMembers(key, dictionary).length > 1).map(([, isGene]) => isGene);
}

function mentionLabeller(orthologs: Orthologs): Labeller {
  return (document) => {
    const annotations = humanAnnotations(document, orthologs);
    const weight = (document.labelled.weight ?? 1) * (document.labelled.excerpt ? 0.3 : 0.5);
    return (name, geneId) => {
      const found = annotationsOf(name, annotations) as typeof annotations;
      // A span that runs over another gene's name would displace that gene.
      const isRight = (at: Span): boolean => {
        const under = found.filter((annotation) => overlaps(at, annotation));
        const own = under.filter(({ geneIds }) => geneIds.includes(geneId));
        const alone =
          name.best.names.length > 1 ||
          under.every((other) => other.geneIds.length === 0 || own.some((one) => overlaps(one, other)));
        return own.length > 0 && alone;
      };
      if (name.occurrences.some(isRight)) return { label: true, weight };
      return { label: found.some(({ foreign }) => foreign) ? undefined : false, weight };
    };
  };
}

/**
 * The labelled abstracts are about genes, and seldom use a gene's abbreviation for something else, as clinical ones do
 * all the time. So the trees start from the belief that such a definition counts against the gene, and may correct it.
 */
function startingBelief({ reading, name, choice }: FilterFeatureNames, depth: number): EnsembleData | undefined {
  const feature = [...reading, ...name, ...choice].indexOf('redefined');
  return feature < 0 ? undefined : steps(feature, [0.5, 1.5], REDEFINED_LOG_ODDS, depth);
}

export interface DefaultTraining {
  /** The training documents as held-out models judged them. */
  heldOut: (JudgedDocument & NamedDocument)[];
  rules: Rules;
  finalModel(name: string, tagger: TaggerModel): ModelParts;
}

export function trainDefault(
  examples: readonly TaggedExample[],
  recipe: DefaultRecipe,
  orthologs: Orthologs = new Map(),
): DefaultTraining {
  const { settings, features, boosting, base } = recipe;
  const proposed = examples.map((example) => ({ ...example, proposals: propose(example.tagged, settings) }));
  const dictionaries = [...new Set(examples.map(({ tagged }) => tagged.dictionary))];
  const sighted = proposed
    .filter(({ labelled, tagged }) => recipe.memory && !labelled.excerpt && tagged.dictionary === dictionaries[0])
    .map((example) => ({
      fold: example.labelled.fold,
      sightings: sightingsOf(example.tagged.tokens, example.proposals, humanAnnotations(example, orthologs)),
    }));
  const sightingsWithout = (fold?: number): Sighting[] =>
    sighted.flatMap((entry) => (entry.fold === fold ? [] : entry.sightings));
  const likeness = base?.likeness ?? recipe.likeness;
  const earlier = base?.memory ?? recipe.unlabelled;
  const usageCases = examples.map((example) => ({ ...example, cases: familyNamesAsGenes(example) }));
  const usageWithout = (fold?: number): WordWeights | undefined =>
    base
      ? base.usage
      : fitWording(
          usageCases.filter(({ labelled }) => labelled.fold !== fold && !labelled.excerpt),
          boosting.seed,
        );
  const named = foldsOf(examples.map(({ labelled }) => labelled)).flatMap((fold) => {
    const memory = remember(sightingsWithout(fold), earlier);
    const usage = usageWithout(fold);
    return dictionaries.flatMap((dictionary) => {
      const stage = new MatchStage(settings, dictionary, { memory, usage, likeness });
      return proposed
        .filter(({ labelled, tagged }) => labelled.fold === fold && tagged.dictionary === dictionary)
        .map(({ labelled, tagged, proposals }) => ({ labelled, tagged, names: stage.match(tagged, proposals) }));
    });
  });
  const directions = new FilterRows(features).features.map(({ direction }) => direction);
  const start = base?.filter.ensemble ?? startingBelief(features, boosting.depth);
  const filter = trainFilter(named, features, mentionLabeller(orthologs), (examples) =>
    withEarlyExits(
      trainBoostedTrees(examples, { ...boosting, directions }, start),
      examples.rows,
      LEAST_MARGIN_OF_INTEREST,
    ),
  );
  const finalSpecies = recipe.species ? trainSpecies(named, boosting.seed) : keepSpecies(named, base?.species);
  const selected = named.map((document) => ({ ...document, findings: selectFindings(document.names, false) }));
  const rules = fitLevelRules(selected);
  const heldOut = judgeAll(selected, rules);
  return {
    heldOut,
    rules,
    finalModel: (name, tagger) => ({
      ...{ name, tagger, settings, ...rules },
      memory: remember(sightingsWithout(), earlier),
      usage: usageWithout(),
      likeness,
      filter: filter.finalModel(),
      species: finalSpecies(),
      corpusEvidence: corpusEvidenceOf(heldOut.filter(({ tagged }) => tagged.dictionary === dictionaries[0])),
    }),
  };
}
