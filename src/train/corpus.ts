/** A user's labelled documents: abstracts with a gold list, or an annotated corpus. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { InputError, UsageError } from '../errors.js';
import { type Document, isDeletion } from '../formats/document.js';
import { readGold } from '../formats/gold.js';
import { quoted } from '../formats/input.js';
import { type InputFormat, readDocuments } from '../formats/read.js';
import { cleanId } from '../formats/reader.js';
import { assignFolds, type LabelledDocument, labelsOfCorpus } from './labels.js';

export interface CorpusFiles {
  inputs: readonly string[];
  gold?: string;
  inputFormat?: InputFormat;
  onWarning?: (message: string) => void;
}

type Unfolded = Omit<LabelledDocument, 'fold'>;

const LEAST_DOCUMENTS = 5;
/** With fewer, scores say little. */
const FEW_DOCUMENTS = 20;

export function corpusName({ inputs }: CorpusFiles): string {
  return inputs.length === 1 ? inputs[0] : `${inputs[0]} and the other inputs`;
}

/** Each document once, since a copy in another fold would give its labels away. */
export async function readDistinct(files: CorpusFiles): Promise<Document[]> {
  const { inputs, inputFormat: format, onWarning } = files;
  const documents = new Map<string, Document>();
  const repeated = new Set<string>();
  for (const input of inputs) {
    for await (const record of readDocuments(input, { format, onWarning })) {
      const id = cleanId(record.id);
      if (isDeletion(record)) documents.delete(id);
      else {
        if (documents.has(id)) repeated.add(id);
        documents.set(id, { ...record, id });
      }
    }
  }
  if (repeated.size > 0) onWarning?.(`${corpusName(files)}: only the last copy is used of ${someOf([...repeated])}`);
  if (documents.size === 0) throw new InputError(`${corpusName(files)}: holds no documents`);
  return [...documents.values()];
}

export function someOf(ids: readonly string[]): string {
  return ids.length === 1 ? `document ${quoted(ids[0])}` : `${ids.length} documents, such as ${quoted(ids[0])}`;
}

async function withGoldList(documents: Document[], gold: string, files: CorpusFiles): Promise<Unfolded[]> {
  const lists = await readGold(gold, files);
  const ids = new Set(documents.map(({ id }) => id));
  const unlisted = [...ids].filter((id) => !lists.has(id));
  const textless = [...lists.keys()].filter((id) => !ids.has(id));
  if (unlisted.length === ids.size) {
    const examples = `IDs like ${quoted(textless[0])} and ${quoted(unlisted[0])}`;
    throw new InputError(`${gold} and ${corpusName(files)} share no document: they have ${examples}`);
  }
  if (textless.length > 0) files.onWarning?.(`${gold}: left out for lack of a text: ${someOf(textless)}`);
  if (unlisted.length > 0) files.onWarning?.(`${gold}: not listed, so taken to have no genes: ${someOf(unlisted)}`);
  return documents.map((document) => ({ document, genes: lists.get(document.id) ?? new Set(), marksFamilies: false }));
}

/** A gold list counts as it is. Of annotations, the IDs that the dictionary has count: others are of other species. */
export async function readCorpus(files: CorpusFiles, dictionary: Dictionary): Promise<Unfolded[]> {
  const { inputs, gold } = files;
  if ([...inputs, gold].filter((source) => source === '-').length > 1)
    throw new UsageError('standard input can be read only once');
  const documents = await readDistinct(files);
  const isKnown = (geneId: string): boolean => dictionary.findGene(geneId) >= 0;
  const hasIds = ({ annotations }: Document): boolean =>
    annotations?.some(({ kind, geneIds }) => kind === 'gene' && geneIds.length > 0) ?? false;
  if (gold === undefined && !documents.some(hasIds)) {
    throw new InputError(
      `${corpusName(files)}: has no gene annotations with IDs; give a gold list, or annotated PubTator or BioC`,
    );
  }
  const corpus = gold === undefined ? labelsOfCorpus(documents, isKnown) : await withGoldList(documents, gold, files);
  if (!corpus.some(({ genes }) => [...genes].some(isKnown))) {
    throw new InputError(
      `${gold ?? corpusName(files)}: none of its genes is in the dictionary ${dictionary.label}; are they of another species?`,
    );
  }
  return corpus;
}

/** A corpus that is large enough to learn from, split into folds. */
export async function readTrainingCorpus(
  files: CorpusFiles,
  dictionary: Dictionary,
  { folds, seed }: { folds: number; seed: number },
): Promise<LabelledDocument[]> {
  if (!Number.isInteger(folds) || folds < 2) throw new UsageError(`folds must be a whole number from 2, not ${folds}`);
  if (!Number.isInteger(seed)) throw new UsageError(`the seed must be a whole number, not ${seed}`);
  const corpus = await readCorpus(files, dictionary);
  const withGenes = corpus.filter(({ genes }) => genes.size > 0).length;
  const least = Math.max(LEAST_DOCUMENTS, folds);
  if (withGenes < least) {
    throw new InputError(
      `${corpusName(files)}: too little to train on: ${folds} folds need ${least} documents with a gold gene, and it has ${withGenes}`,
    );
  }
  if (withGenes < FEW_DOCUMENTS)
    files.onWarning?.(`only ${withGenes} documents have a gold gene, so expect rough results`);
  return assignFolds(corpus, folds, seed);
}
