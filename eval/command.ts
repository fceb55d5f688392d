/** What the checks of the built command share. */
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundledPath } from '../src/bundled.js';

export const GENEPIN = bundledPath('dist/genepin.js');

/** A folder outside the checkout, removed when the script ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'genepin-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Throws, with what the program said, unless its exit status is one of `statuses`. */
export function run(
  [program, ...args]: string[],
  { statuses = [0], ...options }: SpawnSyncOptions & { statuses?: number[] } = {},
): { out: string; err: string } {
  const { stdout, stderr, status, error } = spawnSync(program, args, { maxBuffer: 2 ** 29, ...options });
  if (error) throw new Error(`${program}: ${error.message}`);
  const [out, err] = [String(stdout), String(stderr)];
  if (!statuses.includes(status ?? -1)) {
    throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${out.slice(-2000)}${err.slice(-4000)}`);
  }
  return { out, err };
}

export function genepin(args: string[], options?: Parameters<typeof run>[1]): { out: string; err: string } {
  return run([process.execPath, GENEPIN, ...args], options);
}
