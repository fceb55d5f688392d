import { Piscina } from 'piscina';
import { bundledPath } from '../bundled.js';
import type { Resources } from '../pipeline/resources.js';
import type { Answer, Task } from './answer.js';
import type { Defaults } from './routes.js';

export interface WorkerSetup {
  resources: Resources;
  defaults: Defaults;
}

export interface Workers {
  /** `signal` says that the client has gone. */
  run(task: Task, signal: AbortSignal): Promise<Answer>;
  close(): Promise<void>;
}

const SMALL_BYTES = 64 * 1024;
const IDLE_MILLISECONDS = 60_000;

/** Gzip, also inside a form, can make much work of few bytes. */
function isSmall({ body }: Task): boolean {
  return body.length <= SMALL_BYTES && !Buffer.from(body).includes('\x1f\x8b', 'latin1');
}

/** Small requests have threads of their own, so that they never wait behind a large file. */
export function startWorkers(workerData: WorkerSetup, threads: number): Workers {
  const shared = { filename: bundledPath('dist/server-worker.js'), workerData, maxThreads: threads };
  const small = new Piscina({ ...shared, minThreads: threads });
  const large = new Piscina({ ...shared, minThreads: 1, idleTimeout: IDLE_MILLISECONDS });
  return {
    // Giving up a task ends its thread, which costs more than finishing a small one.
    run: (task, signal) => (isSmall(task) ? small.run(task) : large.run(task, { signal })),
    close: async () => void (await Promise.all([small.destroy(), large.destroy()])),
  };
}
