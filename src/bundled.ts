import { fileURLToPath } from 'node:url';

/** The path of a file that ships with the package. This module sits one level below the root, in `src` and `dist`. */
export function bundledPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export const BUNDLED_DICTIONARY = bundledPath('dict/human.dict');
