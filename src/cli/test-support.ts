import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { bundledPath } from '../bundled.js';

export const COMMAND = bundledPath('dist/genepin.js');

export interface Run {
  out: string;
  err: string;
  status: number | null;
}

/** A folder with these files, for one test, and `genepin normalize` run inside it. */
export function workspace(files: Record<string, string | Uint8Array> = {}): {
  path: (name: string) => string;
  normalize: (args: string, options?: SpawnSyncOptions) => Run;
} {
  const cwd = mkdtempSync(join(tmpdir(), 'genepin-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (name: string): string => join(cwd, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return {
    path,
    normalize(args, options) {
      const words = (args.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
      const run = spawnSync(process.execPath, [COMMAND, 'normalize', ...words], {
        cwd,
        maxBuffer: 2 ** 28,
        ...options,
      });
      return { out: String(run.stdout), err: String(run.stderr), status: run.status };
    },
  };
}
