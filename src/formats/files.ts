import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, InputError } from '../errors.js';

/** What lies beside the data in a mirror of PubMed, or is left by a file manager. */
const BY_PRODUCTS = /\.md5$|_stats\.html$|^readme(?:\.\w+)?$|^thumbs\.db$|^desktop\.ini$|^~\$/i;

/** The files that these arguments stand for: in the order given, and a folder's by name, subfolders included. */
export function listInputFiles(inputs: readonly string[]): string[] {
  return listFiles(inputs, (name) => !BY_PRODUCTS.test(name), 'files');
}

/** Expands folders into the files that are `wanted`. Hidden ones never are. */
export function listFiles(inputs: readonly string[], wanted: (name: string) => boolean, what: string): string[] {
  return inputs.flatMap((input) => {
    try {
      if (input === '-' || !statSync(input).isDirectory()) return [input];
      const files = walk(input, wanted);
      if (files.length === 0) throw new InputError(`${input}: the folder holds no ${what}`);
      return files;
    } catch (error) {
      throw fileError(input, error);
    }
  });
}

function walk(folder: string, wanted: (name: string) => boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== '__MACOSX')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return walk(path, wanted);
      return (entry.isFile() || entry.isSymbolicLink()) && wanted(entry.name) ? [path] : [];
    });
}
