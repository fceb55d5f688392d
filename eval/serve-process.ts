import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { bundledPath } from '../src/bundled.js';

export const GENEPIN = bundledPath('dist/genepin.js');

export interface ServeProcess {
  url: string;
  stop(): void;
}

/** Starts the built `genepin serve` on a free port of loopback. */
export async function startServe(...options: string[]): Promise<ServeProcess> {
  const child = spawn(process.execPath, [GENEPIN, 'serve', '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = (): void => void child.kill();
  process.once('exit', stop);
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop };
  }
  throw new Error('genepin serve ended without an address');
}
