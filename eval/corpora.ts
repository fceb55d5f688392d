/** The public labelled corpora, split as their authors split them. */
import { Dictionary } from '../src/dictionary/dictionary.js';
import { type Bc2gmSentence, readBc2gm } from '../src/formats/bc2gm.js';
import { readShared } from '../src/formats/container.js';
import { type Document, isDeletion } from '../src/formats/document.js';
import { readGold } from '../src/formats/gold.js';
import { readDocuments } from '../src/formats/read.js';
import type { Orthologs } from '../src/train/default-model.js';
import { assignFolds, DEFAULT_FOLDS, type LabelledDocument, labelsOfCorpus } from '../src/train/labels.js';
import { dataPath, evaluationPmids, readPmids } from './data.js';
import { evaluationDictionary, type EvaluationDictionary } from './dictionaries.js';

const FOLD_SEED = 1;

const opened = new Map<EvaluationDictionary, Dictionary>();

export async function openDictionary(name: EvaluationDictionary): Promise<Dictionary> {
  if (!opened.has(name)) opened.set(name, Dictionary.open(readShared(await evaluationDictionary(name)), name));
  return opened.get(name) as Dictionary;
}

export async function readAll(...parts: string[]): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const record of readDocuments(dataPath(...parts))) if (!isDeletion(record)) documents.push(record);
  return documents;
}

/** The corpora label genes of all species. The human ones are those of the 2022 gene_info or the BioCreative lexicon. */
async function readLabelled(file: string): Promise<Omit<LabelledDocument, 'fold'>[]> {
  const human = [await openDictionary('merged'), await openDictionary('lexicon')];
  return labelsOfCorpus(await readAll('corpora', file), (geneId) =>
    human.some((dictionary) => dictionary.findGene(geneId) >= 0),
  );
}

export const TRAINING_SETS = ['bc2gn', 'gnormplus', 'nlm-gene', 'biored'] as const;
export type TrainingSet = (typeof TRAINING_SETS)[number];

/** Where an abstract is in two corpora, the first one's labels count. */
const TRAINING_FILES: [TrainingSet, string][] = [
  ['gnormplus', 'gnormplus/GNormPlus_Train.PubTator'],
  ['nlm-gene', 'nlm-gene/NLMgene_Train.PubTator'],
  ['biored', 'biored/Train.PubTator'],
  ['biored', 'biored/Dev.PubTator'],
];

/** NLM-Gene has three times the genes to an abstract that the others have, and would outvote them. */
const CORPUS_WEIGHTS: Record<TrainingSet, number> = { bc2gn: 2, gnormplus: 2, 'nlm-gene': 0.6, biored: 1 };

/** Every training abstract once, without those of the test sets. `bc2gn` is BioCreative's 281, as GNormPlus relabelled them. */
export async function trainingDocuments(): Promise<(LabelledDocument & { set: TrainingSet })[]> {
  const seen = evaluationPmids();
  const bioCreative = readPmids('corpora/bc2gn/training-pmids.txt');
  const documents = [];
  for (const [set, file] of TRAINING_FILES) {
    for (const labelled of await readLabelled(file)) {
      const { id } = labelled.document;
      if (!seen.has(id))
        documents.push({
          ...labelled,
          weight: CORPUS_WEIGHTS[set],
          set: bioCreative.has(id) ? ('bc2gn' as const) : set,
        });
      seen.add(id);
    }
  }
  return assignFolds(documents, DEFAULT_FOLDS, FOLD_SEED);
}

/** The benchmark files' abstracts, without those of any labelled corpus. */
export async function unlabelledDocuments(): Promise<Document[]> {
  const labelled = new Set([...evaluationPmids(), ...(await trainingDocuments()).map(({ document }) => document.id)]);
  return (await readAll('benchmark')).filter(({ id }) => !labelled.has(id));
}

export const TEST_SETS = ['bc2gn', 'biored', 'nlm-gene'] as const;

/** For reporting only. */
export async function testSet(
  name: (typeof TEST_SETS)[number],
): Promise<{ documents: Document[]; gold: Map<string, ReadonlySet<string>> }> {
  if (name === 'bc2gn') {
    return {
      documents: await readAll('corpora/bc2gn/bc2GNtestdocs'),
      gold: await readGold(dataPath('corpora/bc2gn/bc2GNtest.genelist')),
    };
  }
  const labelled = await readLabelled(name === 'biored' ? 'biored/Test.PubTator' : 'nlm-gene/NLMgene_Test.PubTator');
  return {
    documents: labelled.map(({ document }) => ({ ...document, annotations: undefined })),
    gold: new Map(labelled.map(({ document, genes }) => [document.id, genes])),
  };
}

/** The training split leaves out sentences of the test sets' abstracts. A sentence's ID holds its PMID. */
export async function bc2gmSentences(split: 'train' | 'test'): Promise<Bc2gmSentence[]> {
  const file = (name: string): string => dataPath('corpora/bc2gm', split, name);
  const sentences = await readBc2gm(file(`${split}.in`), file('GENE.eval'), file('ALTGENE.eval'));
  const excluded = split === 'train' ? evaluationPmids() : new Set();
  return sentences.filter(({ id }) => !excluded.has(String(Number(id.slice(1, 9)))));
}

/** Mouse genes, with the human genes that have the same symbol. */
export async function mouseOrthologs(): Promise<Orthologs> {
  const human = new Map(
    (await openDictionary('bundled')).contents().genes.map(({ symbol, geneId }) => [symbol, geneId]),
  );
  const { genes } = (await openDictionary('mouse')).contents();
  const pairs = genes.map(({ geneId, symbol }) => [
    geneId,
    human.get(symbol.toUpperCase().replace(/^TRP(?=[567]3)/, 'TP')),
  ]);
  return new Map(pairs.filter((pair): pair is [string, string] => pair[1] !== undefined));
}
