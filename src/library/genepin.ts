import { z } from 'zod';
import { inBatches, type InputRecord } from '../batch/batch.js';
import { type Engine, MAX_WORKERS, runInOrder } from '../batch/crew.js';
import { InputError, UsageError } from '../errors.js';
import { aggregate, type Aggregation } from '../evidence/aggregate.js';
import type { MethodOptions } from '../evidence/corpus-methods.js';
import type { Deletion, Document } from '../formats/document.js';
import type { Result } from '../formats/result.js';
import { readResults } from '../formats/results-reader.js';
import { explain } from '../pipeline/explain.js';
import type { Explanation } from '../pipeline/explanation.js';
import { lookupName, type LookupResult } from '../pipeline/lookup.js';
import type { NormalizeOptions } from '../pipeline/normalizer.js';
import { createNormalizer, type LoadOptions, loadResources } from '../pipeline/resources.js';
import type { Span } from '../text/span.js';
import { callback, checked, checkSpans, iterable, probability, span, toDocument } from './arguments.js';

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

/** A text, a title and an abstract, or a document from `readDocuments`. The ID is `text` unless one is given. */
export type DocumentInput =
  | string
  | (Partial<Pick<Document, 'id' | 'pmid' | 'version'>> & { title?: string; abstract?: string })
  | (Partial<Document> & { text: string });

export interface DocumentOptions extends NormalizeOptions {
  /** Gene mentions from another tagger, as string indices. Only these are matched and filtered. */
  mentions?: readonly Span[];
}

export interface StreamOptions extends NormalizeOptions {
  /** Threads in all, the calling one included. By default 1. */
  workers?: number;
  onWarning?: (message: string) => void;
}

/** A model and a dictionary, ready for any number of documents. */
export interface Genepin {
  /** A name and a checksum, as results have them. */
  readonly model: string;
  readonly dictionary: string;
  /** The genes and mentions of one text or document. */
  normalize(document: DocumentInput, options?: DocumentOptions): Result;
  /** A result for each document, in order. Deletions pass through. */
  stream(documents: Many<DocumentInput>, options?: StreamOptions): AsyncGenerator<Result>;
  stream(documents: Many<DocumentInput | Deletion>, options?: StreamOptions): AsyncGenerator<Result | Deletion>;
  /** The result of `normalize`, with the evidence for every mention and gene. */
  explain(document: DocumentInput, options?: DocumentOptions): Explanation;
  /** The genes that a bare name may stand for. */
  lookup(name: string): LookupResult;
  /** Ranks the genes of a corpus, from this model's results or the path of a file or folder of them. */
  aggregate(results: string | Many<Result | Deletion>, options?: MethodOptions): Promise<Aggregation>;
}

const path = z.string().optional();
const flag = z.boolean().optional();
const loadOptions = z.strictObject({ model: path, dictionary: path, names: path });
const common = z.strictObject({
  threshold: probability.optional(),
  keepNonhuman: flag,
  withText: flag,
  givenMentions: flag,
});
const documentOptions = common.extend({ mentions: z.array(span).optional() });
const streamOptions = common.extend({
  workers: z.int().min(1).max(MAX_WORKERS).default(1),
  onWarning: callback<(message: string) => void>(),
});
const methodOptions = z.strictObject({ method: path, classPrior: path, positives: path, seed: z.int().optional() });
const deletion = z.object({ id: z.string(), pmid: z.string(), deleted: z.literal(true) });

function prepare(caller: string, input: unknown, given: unknown): [Document, NormalizeOptions] {
  const document = toDocument(`${caller}: document`, input);
  const { mentions, ...options } = checked(`${caller}: options`, documentOptions, given);
  if (!mentions) return [document, options];
  checkSpans(`${caller}: options.mentions`, mentions, document.text);
  const annotations = mentions.map(({ start, end }) => ({ start, end, kind: 'gene' as const, geneIds: [] }));
  return [
    { ...document, annotations: annotations.sort((a, b) => a.start - b.start || a.end - b.end) },
    { ...options, givenMentions: true },
  ];
}

async function* toRecords(documents: Many<unknown>): AsyncGenerator<InputRecord> {
  let index = 0;
  for await (const input of documents) {
    const name = `stream: documents.${index++}`;
    yield (input as Deletion | null)?.deleted ? checked(name, deletion, input) : toDocument(name, input);
  }
}

async function* stream(engine: Engine, documents: Many<unknown>, given: unknown): AsyncGenerator<Result | Deletion> {
  checked('stream: documents', iterable, documents);
  const { workers, onWarning, ...job } = checked('stream: options', streamOptions, given);
  const records = toRecords(documents);
  if (workers === 1) {
    // Without batches, a slow source gets each result at once.
    for await (const record of records) yield 'deleted' in record ? record : engine.normalizer.normalize(record, job);
    return;
  }
  async function* tasks(): AsyncGenerator<{ records: InputRecord[] }> {
    for await (const batch of inBatches(records)) yield { records: batch };
  }
  for await (const [, { results, failures }] of runInOrder(engine, job, tasks(), { workers, onWarning })) {
    yield* results;
    if (failures.length > 0) throw new InputError(failures[0]);
  }
}

/** Anything but results would fail deep inside, with a message that helps nobody. */
export async function* onlyResults(name: string, results: Many<Result | Deletion>): AsyncGenerator<Result | Deletion> {
  checked(name, iterable, results);
  for await (const record of results) {
    const { genes, rejectedGenes, mentions, deleted } = (record ?? {}) as Partial<Result & Deletion>;
    if (!deleted && ![genes, rejectedGenes, mentions].every(Array.isArray)) {
      throw new UsageError(`${name}: expected the results of normalize(), stream() or readResults()`);
    }
    yield record;
  }
}

/** Loads a model and a dictionary, by default the bundled ones. Load once and keep what it gives. */
export async function load(options: LoadOptions = {}): Promise<Genepin> {
  const resources = await loadResources(checked('load: options', loadOptions, options));
  const normalizer = createNormalizer(resources);
  const { model, dictionary } = normalizer;
  return {
    model: model.label,
    dictionary: dictionary.label,
    normalize: (input, given = {}) => normalizer.normalize(...prepare('normalize', input, given)),
    stream: ((documents: Many<unknown>, given = {}) =>
      stream({ resources, normalizer }, documents, given)) as Genepin['stream'],
    explain: (input, given = {}) => explain(normalizer, ...prepare('explain', input, given)),
    lookup: (name) => lookupName(dictionary, checked('lookup: name', z.string(), name)),
    async aggregate(results, given = {}) {
      checked('aggregate: options', methodOptions, given);
      const records = typeof results === 'string' ? readResults(results) : onlyResults('aggregate: results', results);
      return aggregate(records, model.corpusEvidence, { ...given, model: model.label });
    },
  };
}
