/** Normalizes many files as one stream of batches, so that threads stay busy across the ends of files. */
import { InputError } from '../errors.js';
import { isDeletion } from '../formats/document.js';
import { sourceName } from '../formats/input.js';
import { type InputFormat, readDocuments } from '../formats/read.js';
import { type Counts, inBatches, type InputRecord, type Job } from './batch.js';
import { type CrewOptions, type Engine, runInOrder } from './crew.js';

export interface Tally extends Counts {
  /** Records that could not be read or normalized. */
  skipped: number;
}

export interface FileReport extends Tally {
  /** Whether a fault ended the reading early. */
  unfinished: boolean;
}

/** Takes each file's text and then its report, in the order of the files. */
export interface Destination {
  /** Called before a file is read, which may be before earlier files have ended. */
  prepare?(file: string): Promise<void>;
  add(file: string, text: string): Promise<void>;
  end?(file: string, report: FileReport): Promise<void>;
  /** Called when the run has read something. */
  finish?(): Promise<void>;
  /** Removes whatever is half written. */
  discard(): void;
}

export interface RunOptions extends CrewOptions {
  inputFormat?: InputFormat;
  /** Hears of each skipped record and each unfinished file. */
  onProblem(message: string): void;
  onWarning(message: string): void;
  /** Hears how many more bytes of the input, as it is stored, and how many more documents are done. */
  onProgress?(bytes: number, documents: number): void;
}

interface FileTask {
  file: string;
  records: InputRecord[];
  bytes: number;
  /** The same object in all of a file's tasks. */
  report: FileReport;
  last: boolean;
}

export function emptyTally(): Tally {
  return { documents: 0, deletions: 0, genes: 0, skipped: 0 };
}

export function addTo(tally: Tally, more: Counts & { skipped?: number }): void {
  tally.documents += more.documents;
  tally.deletions += more.deletions;
  tally.genes += more.genes;
  tally.skipped += more.skipped ?? 0;
}

/** Whether there were faults and nothing else. Such a file or run leaves no output. */
export function isFailure({ documents, deletions, skipped, unfinished }: FileReport): boolean {
  return documents + deletions === 0 && (skipped > 0 || unfinished);
}

function hasGeneAnnotation(record: InputRecord): boolean {
  return !isDeletion(record) && (record.annotations?.some(({ kind }) => kind === 'gene') ?? false);
}

async function* tasksOf(
  file: string,
  job: Job,
  destination: Destination,
  options: RunOptions,
): AsyncGenerator<FileTask> {
  const report: FileReport = { ...emptyTally(), unfinished: false };
  let bytes = 0;
  let annotated = false;
  const task = (records: InputRecord[], last: boolean): FileTask => {
    const made = { file, records, bytes, report, last };
    bytes = 0;
    return made;
  };
  const records = readDocuments(file, {
    format: options.inputFormat,
    onWarning: options.onWarning,
    onBytes: (count) => (bytes += count),
    onProblem: ({ message }) => {
      report.skipped++;
      options.onProblem(message);
    },
  });
  try {
    await destination.prepare?.(file);
    for await (const batch of inBatches(records)) {
      annotated ||= batch.some(hasGeneAnnotation);
      yield task(batch, false);
    }
    if (job.givenMentions && !annotated) {
      options.onWarning(`${sourceName(file)}: has no gene annotations, so --given-mentions finds no genes in it`);
    }
  } catch (error) {
    report.unfinished = true;
    options.onProblem(error instanceof InputError ? error.message : `${sourceName(file)}: ${(error as Error).message}`);
  }
  yield task([], true);
}

/** A fault in one file does not stop the others. A fault in writing does, and is thrown. */
export async function normalizeFiles(
  engine: Engine,
  job: Job,
  files: readonly string[],
  destination: Destination,
  options: RunOptions,
): Promise<FileReport[]> {
  async function* tasks(): AsyncGenerator<FileTask> {
    for (const file of files) yield* tasksOf(file, job, destination, options);
  }
  const reports: FileReport[] = [];
  try {
    for await (const [{ file, bytes, report, last }, outcome] of runInOrder(engine, job, tasks(), options)) {
      addTo(report, { ...outcome, skipped: outcome.failures.length });
      for (const message of outcome.failures) options.onProblem(`${sourceName(file)}: ${message}`);
      await destination.add(file, outcome.text);
      options.onProgress?.(bytes, outcome.documents);
      if (!last) continue;
      await destination.end?.(file, report);
      reports.push(report);
    }
    if (!reports.every(isFailure)) await destination.finish?.();
    return reports;
  } finally {
    destination.discard();
  }
}
