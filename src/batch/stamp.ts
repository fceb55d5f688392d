/** The note beside a finished result file that says what it was made from. */
import { createHash } from 'node:crypto';
import { createReadStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileError } from '../errors.js';
import { onFile } from './output.js';
import { statOf } from './paths.js';
import type { Tally } from './run.js';

const STAMP_VERSION = 1;

export interface InputIdentity {
  path: string;
  /** Size and times, which spare a rerun the reading of a file that nobody has touched. */
  state: string;
  sha256: string;
}

export interface Stamp {
  /** The program's version, the model, the dictionary and the options. */
  settings: string;
  /** Missing when the input was a stream or was not read to its end, so that the next run tries again. */
  input?: InputIdentity;
  output: { gzip: boolean; size: number };
  tally: Tally;
}

/** `undefined` for what can be read only once, such as a pipe. `known` is trusted while the file looks the same. */
export async function identify(file: string, known?: InputIdentity): Promise<InputIdentity | undefined> {
  const stats = file === '-' ? undefined : statOf(file);
  if (!stats?.isFile()) return undefined;
  const path = resolve(file);
  const state = [stats.size, stats.mtimeNs, stats.ctimeNs].join(' ');
  if (known?.path === path && known.state === state) return known;
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  } catch (error) {
    throw fileError(file, error);
  }
  return { path, state, sha256: hash.digest('hex') };
}

/** A stamp that is missing, torn or of another version is none, and its file is made again. */
export function readStamp(path: string): Stamp | undefined {
  try {
    const stamp = JSON.parse(readFileSync(path, 'utf8')) as Stamp & { version: number };
    return stamp.version === STAMP_VERSION && stamp.output && stamp.tally ? stamp : undefined;
  } catch {
    return undefined;
  }
}

export function writeStamp(path: string, stamp: Stamp): void {
  onFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${JSON.stringify({ version: STAMP_VERSION, ...stamp })}\n`);
  });
}
