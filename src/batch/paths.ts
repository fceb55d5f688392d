/** Which file each input's results go to. */
import { type BigIntStats, fstatSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../errors.js';
import { listInputFiles } from '../formats/files.js';
import { idFromName, sourceName } from '../formats/input.js';
import { onFile } from './output.js';

/** `-` is standard input. */
export function statOf(path: string): BigIntStats | undefined {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  return onFile(path, () => (path === '-' ? fstatSync(0, options) : statSync(path, options)));
}

function identityOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Links and other spellings of a path count as the file itself. */
export function refuseToOverwrite(outputs: readonly string[], inputs: readonly string[]): void {
  const kept = new Set(inputs.map(identityOf));
  kept.delete(undefined);
  const clash = outputs.find((output) => kept.has(identityOf(output)));
  if (clash) throw new UsageError(`${clash} is one of the inputs; write the results somewhere else`);
}

function isInside(path: string, folder: string): boolean {
  return resolve(path).startsWith(join(resolve(folder), sep));
}

/** Each input file's result name: its path within the folder that was given, with another extension. */
export function resultNames(inputs: readonly string[], outDir: string, extension: string): Map<string, string> {
  const names = new Map<string, string>();
  const owners = new Map<string, string>();
  for (const input of inputs) {
    const isFolder = statOf(input)?.isDirectory() ?? false;
    if (isFolder && resolve(input) === resolve(outDir)) {
      throw new UsageError(`${outDir} is also an input, so a rerun would read the results; choose another --out-dir`);
    }
    const holdsResults = isFolder && isInside(outDir, input);
    for (const file of listInputFiles([input])) {
      if (holdsResults && isInside(file, outDir)) continue;
      const name = join(isFolder ? relative(input, dirname(file)) : '', idFromName(sourceName(file)) + extension);
      // Many file systems do not tell letter case apart.
      const owner = owners.get(name.toLowerCase());
      if (owner !== undefined && resolve(owner) === resolve(file)) continue;
      if (owner !== undefined) {
        throw new UsageError(
          `${owner} and ${file} would both be written to ${join(outDir, name)}; rename one, or give it another --out-dir`,
        );
      }
      owners.set(name.toLowerCase(), file);
      names.set(file, name);
    }
  }
  return names;
}
