/** Spreads batches over threads and gives them back in order. The calling thread is one of them. */
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { bundledPath } from '../bundled.js';
import type { Normalizer } from '../pipeline/normalizer.js';
import type { Resources } from '../pipeline/resources.js';
import { type InputRecord, type Job, type Outcome, runBatch, sizeOf } from './batch.js';

export const MAX_WORKERS = 256;

/** Up to here, some 400 abstracts, one thread is done about as soon as another would be ready. */
const SMALL_INPUT = 600_000;
/** Enough that a worker does not run dry while the calling thread does a batch of its own. */
const BATCHES_PER_WORKER = 3;
const READ_AHEAD_PER_THREAD = 12;
/** V8 lets a heap grow the further between collections the higher its limit is. */
const WORKER_HEAP_MB = 768;

export interface Engine {
  resources: Resources;
  /** Made from `resources`, for the calling thread. */
  normalizer: Normalizer;
}

export interface CrewOptions {
  /** Threads in all. By default, one for each core. */
  workers?: number;
  onWarning?: (message: string) => void;
}

interface Pending<Task> {
  task: Task;
  outcome?: Outcome;
  answered?: Promise<unknown>;
  settled: boolean;
}

/** Each task with its outcome. A failure of `tasks` is thrown after the outcomes before it. */
export async function* runInOrder<Task extends { records: InputRecord[] }>(
  { resources, normalizer }: Engine,
  job: Job,
  tasks: AsyncIterable<Task>,
  { workers = availableParallelism(), onWarning }: CrewOptions,
): AsyncGenerator<[Task, Outcome]> {
  const queue: Pending<Task>[] = [];
  let pool: Piscina | undefined;
  let capacity = 0;
  let seen = 0;
  let warned = false;

  const crashed = (error: Error): void => {
    if (!warned) onWarning?.(`a worker crashed (${error.message}); the main thread does its records again`);
    warned = true;
  };
  const start = async (): Promise<Piscina> => {
    const started = await startPool(resources, job, workers - 1);
    capacity = (workers - 1) * BATCHES_PER_WORKER;
    // A worker that fails outside a task, as when it cannot start, would leave queued batches waiting for ever.
    return started.on('error', (error: Error) => {
      crashed(error);
      capacity = -Infinity;
      void started.destroy();
    });
  };
  const assign = (task: Task): Pending<Task> => {
    if (!pool || capacity <= 0 || task.records.length === 0) {
      return { task, outcome: runBatch(normalizer, job, task.records), settled: true };
    }
    const pending: Pending<Task> = { task, settled: false };
    capacity--;
    pending.answered = pool
      .run(task.records)
      .then((outcome: Outcome) => (pending.outcome = outcome), crashed)
      .finally(() => {
        pending.settled = true;
        capacity++;
      });
    return pending;
  };
  async function* drainTo(length: number): AsyncGenerator<[Task, Outcome]> {
    while (queue.length > length || queue[0]?.settled) {
      const [first] = queue.splice(0, 1);
      await first.answered;
      yield [first.task, first.outcome ?? runBatch(normalizer, job, first.task.records)];
    }
  }

  try {
    try {
      for await (const task of tasks) {
        if (!pool && workers > 1 && seen > SMALL_INPUT) pool = await start();
        for (const record of task.records) seen += sizeOf(record);
        // Lets in workers' answers and signals, even where the source never waits.
        await nextTurn();
        queue.push(assign(task));
        yield* drainTo(workers * READ_AHEAD_PER_THREAD);
      }
    } catch (error) {
      yield* drainTo(0);
      throw error;
    }
    yield* drainTo(0);
  } finally {
    // Batches that are given up with the pool are no crash.
    warned = true;
    await pool?.destroy();
  }
}

async function startPool(resources: Resources, job: Job, threads: number): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: bundledPath('dist/worker.js'),
    workerData: { resources, job },
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MB },
    // A flag of the host program, such as --input-type, may not suit a worker.
    execArgv: [],
    recordTiming: false,
  });
}
