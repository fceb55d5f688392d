import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bundledPath } from '../src/bundled.js';

/** The public corpora are not part of the repository. `GENEPIN_DATA` says where they are. */
export function dataPath(...parts: string[]): string {
  return resolve(process.env.GENEPIN_DATA ?? bundledPath('../shared/data'), ...parts);
}

/** Where scripts keep what they can make again. */
export function cachePath(...parts: string[]): string {
  return join(bundledPath('.cache'), ...parts);
}

export function readPmids(...parts: string[]): Set<string> {
  return new Set(readFileSync(dataPath(...parts), 'utf8').match(/\d+/g));
}

/** The abstracts of the test sets, which stay out of all training and all statistics. */
export function evaluationPmids(): Set<string> {
  return readPmids('corpora/evaluation-pmids.txt');
}
