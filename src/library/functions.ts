/** The parts of the library that need no loaded model. */
import { z } from 'zod';
import { type Evaluation, scorePredictions } from '../evaluate/predictions.js';
import { UsageError } from '../errors.js';
import { type BecipOptions, becipLogOdds, estimateRates as ratesOf, type Rates } from '../evidence/becip.js';
import { POSITIVES_PRIORS } from '../evidence/mixture.js';
import type { Deletion, Document } from '../formats/document.js';
import { readGold, readPredictions } from '../formats/gold.js';
import { INPUT_FORMATS, type InputSource, readDocuments as documentsOf, type ReadOptions } from '../formats/read.js';
import { cleanId } from '../formats/reader.js';
import type { Result } from '../formats/result.js';
import { readResults as resultsOf, type ReadResultsOptions } from '../formats/results-reader.js';
import { sigmoid } from '../learn/logistic.js';
import type { TrainOptions, TrainResult } from '../train/train.js';
import { callback, checked, source } from './arguments.js';
import { onlyResults } from './genepin.js';

/** Each document's gene IDs. */
export type Gold = Record<string, readonly string[]> | ReadonlyMap<string, Iterable<string>>;

export interface ScoreOptions {
  /** For the bootstrap intervals. */
  seed?: number;
  onWarning?: (message: string) => void;
}

export interface BuildDictionaryOptions {
  /** Tables of names to add and block. */
  names?: string[];
  onWarning?: (message: string) => void;
}

const onWarning = callback<(message: string) => void>();
const resultsOptions = z.strictObject({ onProblem: callback(), onWarning, onBytes: callback() });
const readOptions = resultsOptions.extend({ format: z.enum(INPUT_FORMATS).optional() });
const geneIds = z.union([z.array(z.string()), z.set(z.string())], 'expected an array of gene IDs as strings');
const count = z.int().min(0);
const bagCounts = z.union([z.array(z.boolean()), z.object({ n: count, k: count })], 'expected booleans, or { n, k }');

/** Streams the documents and deletions of a file (gzipped or not), a folder, standard input (`-`) or bytes. */
export function readDocuments(from: InputSource, options: ReadOptions = {}): AsyncGenerator<Document | Deletion> {
  checked('readDocuments: source', source, from);
  checked('readDocuments: options', readOptions, options);
  return documentsOf(from, options);
}

/** Streams saved JSONL results. Offsets become string indices where a line has its `text`. */
export function readResults(from: InputSource, options: ReadResultsOptions = {}): AsyncGenerator<Result | Deletion> {
  checked('readResults: source', source, from);
  checked('readResults: options', resultsOptions, options);
  return resultsOf(from, options);
}

function goldSets(gold: Gold): Map<string, Set<string>> {
  const entries = gold instanceof Map ? Object.fromEntries(gold) : gold;
  const lists = checked('score: gold', z.record(z.string(), geneIds), entries);
  return new Map(Object.entries(lists).map(([id, ids]) => [cleanId(id), new Set(ids)]));
}

/** Results in memory go the way of a file, so that versions and deletions count as they do in the command. */
async function* asLines(results: AsyncIterable<Result | Deletion>): AsyncGenerator<Buffer> {
  for await (const result of results) yield Buffer.from(`${JSON.stringify(result)}\n`);
}

/** Micro precision, recall and F as in BioCreative II. A string is the path of a file, as `genepin score` takes it. */
export async function score(
  predictions: string | Iterable<Result | Deletion> | AsyncIterable<Result | Deletion>,
  gold: string | Gold,
  options: ScoreOptions = {},
): Promise<Evaluation> {
  checked('score: options', z.strictObject({ seed: z.int().optional(), onWarning }), options);
  const expected = typeof gold === 'string' ? await readGold(gold, options) : goldSets(gold);
  const from =
    typeof predictions === 'string'
      ? predictions
      : { name: 'score', content: asLines(onlyResults('predictions', predictions)) };
  const predicted = await readPredictions(from, options).catch((error: Error) => {
    throw error.cause instanceof UsageError ? new UsageError(error.message) : error;
  });
  return scorePredictions(expected, predicted, options);
}

/** BECIP: the probability that a bag holds a true instance, from its predictions or from their counts. */
export function becip(
  bag: readonly boolean[] | { n: number; k: number },
  rates: Rates,
  options: BecipOptions = {},
): { confidence: number; logOdds: number } {
  const given = checked('becip: bag', bagCounts, bag);
  const settings = z.strictObject({ bagPrior: z.number().optional(), positives: z.enum(POSITIVES_PRIORS).optional() });
  const logOdds = becipLogOdds(
    Array.isArray(given) ? { n: given.length, k: given.filter(Boolean).length } : given,
    checked('becip: rates', z.object({ t: z.number(), f: z.number() }), rates),
    checked('becip: options', settings, options),
  );
  return { confidence: sigmoid(logOdds), logOdds };
}

/** The rates that `becip` needs, from held-out instances whose truth is known. */
export function estimateRates(instances: readonly { positive: boolean; predicted: boolean }[]): Rates {
  const schema = z.array(z.object({ positive: z.boolean(), predicted: z.boolean() }));
  return ratesOf(checked('estimateRates: instances', schema, instances));
}

/** Builds a dictionary file from gene lists, as `genepin dict build` does. */
export async function buildDictionary(
  sources: readonly string[],
  output: string,
  options: BuildDictionaryOptions = {},
): Promise<void> {
  const paths = z.array(z.string());
  checked('buildDictionary: sources', paths.min(1), sources);
  checked('buildDictionary: output', z.string(), output);
  const { names = [] } = checked(
    'buildDictionary: options',
    z.strictObject({ names: paths.optional(), onWarning }),
    options,
  );
  const builder = await import('../dictionary/build.js');
  builder.checkWritable(output, [...sources, ...names]);
  await builder.saveDictionary(
    output,
    await builder.buildDictionary(sources, { nameTables: names, warn: options.onWarning }),
  );
}

/** Trains a model on a labelled corpus and writes it to a file, as `genepin train` does. */
export async function trainModel(options: TrainOptions): Promise<TrainResult> {
  const text = z.string().optional();
  const schema = z.strictObject({
    corpus: z.union([z.string(), z.array(z.string())], 'expected a path or an array of paths'),
    output: z.string(),
    gold: text,
    kind: text,
    metric: text,
    delta: z.number().optional(),
    tieRule: text,
    tagger: text,
    dictionary: text,
    inputFormat: text,
    folds: z.int().optional(),
    seed: z.int().optional(),
    onWarning,
  } satisfies Record<keyof TrainOptions, z.ZodType>);
  checked('trainModel: options', schema, options);
  return (await import('../train/train.js')).trainModel(options);
}
