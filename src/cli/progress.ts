import { statOf } from '../batch/paths.js';
import { counted } from '../report/wording.js';

export interface Progress {
  advance(bytes: number, documents: number): void;
  /** Clears the bar's line, for a message or for good. The bar is drawn again unless it is stopped. */
  clear(): void;
  stop(): void;
}

export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A bar on standard error. Where the input's size is unknown, as of a pipe, it has only the count and the rate. */
export async function startProgress(files: readonly string[]): Promise<Progress> {
  const { SingleBar } = (await import('cli-progress')).default;
  const total = files.map(statOf).reduce((sum, stats) => sum + (stats?.isFile() ? Number(stats.size) : NaN), 0);
  const bar = new SingleBar({
    format: total > 0 ? '[{bar}] {percentage}%  {done}  {rate}/s  {left} left' : '{done}  {rate}/s',
    barsize: 24,
    fps: 4,
    clearOnComplete: true,
    forceRedraw: true,
    // Cuts the line, where the default switches off the terminal's wrapping, which a kill would leave off.
    linewrap: true,
  });
  const began = performance.now();
  let bytesDone = 0;
  let documentsDone = 0;
  bar.start(total || 1, 0, { done: counted(0, 'document'), rate: 0, left: '?' });
  return {
    advance(bytes, documents) {
      bytesDone += bytes;
      documentsDone += documents;
      const seconds = (performance.now() - began) / 1000;
      bar.update(bytesDone, {
        done: counted(documentsDone, 'document'),
        rate: Math.round(documentsDone / seconds).toLocaleString('en'),
        left: formatDuration((seconds * Math.max(total - bytesDone, 0)) / Math.max(bytesDone, 1)),
      });
    },
    clear: () => void process.stderr.write('\r\x1b[K'),
    stop: () => bar.stop(),
  };
}
