import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, InputError } from '../errors.js';
import { quoted } from './input.js';

/** What lies beside the data in a mirror of PubMed, or is left by a file manager. */
const BY_PRODUCTS = /\.md5$|_stats\.html$|^readme(?:\.\w+)?$|^thumbs\.db$|^desktop\.ini$|^~\$/i;

/** What people give in place of a file. */
const NOT_PATHS: [pattern: RegExp, advice: string][] = [
  [/^(?:pmid:? ?)?\d{5,9}$|^https?:/i, 'genepin fetches no abstracts, so save them from PubMed first'],
  [/^(?![./~]|.*\.\w{2,8}$)\S+\s\S+\s/, 'a text goes after --text'],
];

/** The files that these arguments stand for: in the order given, and a folder's by name, subfolders included. */
export function listInputFiles(inputs: readonly string[]): string[] {
  for (const input of inputs) {
    const advice = NOT_PATHS.find(([pattern]) => pattern.test(input))?.[1];
    if (advice && !existsSync(input)) throw new InputError(`${quoted(input)}: no such file or folder; ${advice}`);
  }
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
