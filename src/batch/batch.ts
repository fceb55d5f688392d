/** The unit of work that a thread is given. */
import { InputError } from '../errors.js';
import { type Deletion, type Document, isDeletion } from '../formats/document.js';
import { quoted } from '../formats/input.js';
import type { Result } from '../formats/result.js';
import { createWriter, type OutputFormat } from '../formats/write.js';
import type { NormalizeOptions, Normalizer } from '../pipeline/normalizer.js';

export type InputRecord = Document | Deletion;

export interface Job extends NormalizeOptions {
  /** With a format, a batch comes back as one string, which costs the main thread far less than objects do. */
  format?: OutputFormat;
}

export interface Counts {
  documents: number;
  deletions: number;
  /** Summed over the documents. */
  genes: number;
}

export interface Outcome extends Counts {
  text: string;
  /** Empty when the job has a format. */
  results: (Result | Deletion)[];
  /** One message for each record that could not be normalized. */
  failures: string[];
}

/** About 60 abstracts: long against the cost of a message, short against a person's patience. */
const BATCH_CHARACTERS = 100_000;
const RECORD_CHARACTERS = 100;

export function sizeOf(record: InputRecord): number {
  return RECORD_CHARACTERS + (isDeletion(record) ? 0 : record.text.length);
}

/** A failure of the source is thrown after the records before it. */
export async function* inBatches(records: AsyncIterable<InputRecord>): AsyncGenerator<InputRecord[]> {
  let batch: InputRecord[] = [];
  let size = 0;
  try {
    for await (const record of records) {
      batch.push(record);
      size += sizeOf(record);
      if (size < BATCH_CHARACTERS) continue;
      const full = batch;
      [batch, size] = [[], 0];
      yield full;
    }
  } catch (error) {
    if (batch.length > 0) yield batch;
    throw error;
  }
  if (batch.length > 0) yield batch;
}

/** Nothing when a record fails, which leaves it to the caller to find out which. */
function normalizeTogether(normalizer: Normalizer, job: Job, documents: readonly Document[]): Map<Document, Result> {
  try {
    return new Map(normalizer.analyseAll(documents, job).map(({ result }, i) => [documents[i], result]));
  } catch {
    return new Map();
  }
}

export function runBatch(normalizer: Normalizer, job: Job, records: readonly InputRecord[]): Outcome {
  const writer = job.format && createWriter(job.format);
  const outcome: Outcome = { text: '', results: [], failures: [], documents: 0, deletions: 0, genes: 0 };
  const pieces: string[] = [];
  const documents = records.filter((record): record is Document => !isDeletion(record));
  const results = normalizeTogether(normalizer, job, documents);
  for (const record of records) {
    if (isDeletion(record)) {
      if (writer) pieces.push(writer.deletion(record));
      else outcome.results.push(record);
      outcome.deletions++;
      continue;
    }
    try {
      const result = results.get(record) ?? normalizer.normalize(record, job);
      if (writer) pieces.push(writer.record(record, result));
      else outcome.results.push(result);
      outcome.documents++;
      outcome.genes += result.genes.length;
    } catch (error) {
      // Even a fault of our own must cost only its record, not the hours of work around it.
      const { message } = error as Error;
      outcome.failures.push(error instanceof InputError ? message : `record ${quoted(record.id)} failed: ${message}`);
    }
  }
  outcome.text = pieces.filter((piece) => piece !== '').join(writer?.separator);
  return outcome;
}
