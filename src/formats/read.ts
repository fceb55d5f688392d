import { InputError, UsageError } from '../errors.js';
import { detectFormat, INPUT_FORMATS, type InputFormat } from './detect.js';
import type { Deletion, Document } from './document.js';
import { listInputFiles } from './files.js';
import { quoted, withInput, type Input, type InputSource } from './input.js';
import type { Reader } from './reader.js';

export { INPUT_FORMATS, type InputFormat } from './detect.js';
export { listInputFiles } from './files.js';
export type { InputSource } from './input.js';
export { documentFromText } from './prose.js';

export interface ReadOptions {
  /** Told from the content unless given. */
  format?: InputFormat;
  /** Hears of each record that is skipped. Without it, a bad record throws. */
  onProblem?: (error: InputError) => void;
  onWarning?: (message: string) => void;
  /** Hears how many more bytes were read, counted as they are stored, so before unpacking. */
  onBytes?: (count: number) => void;
}

const READERS: Record<InputFormat, () => Promise<{ read: Reader }>> = {
  'pubmed-xml': () => import('./pubmed-xml.js'),
  medline: () => import('./citations.js'),
  ris: () => import('./citations.js'),
  pubtator: () => import('./pubtator.js'),
  'bioc-xml': () => import('./bioc-xml.js'),
  'bioc-json': () => import('./bioc-json.js'),
  jats: () => import('./jats.js'),
  jsonl: () => import('./jsonl.js'),
  csv: () => import('./csv.js'),
  tsv: () => import('./csv.js'),
  bc2gm: () => import('./bc2gm.js'),
  text: () => import('./plain-text.js'),
};

/**
 * Streams the records of a file (gzipped or not), a folder, standard input (`-`) or bytes in memory. A fault that
 * ends a file early is thrown after all the records before it.
 */
export async function* readDocuments(
  source: InputSource,
  options: ReadOptions = {},
): AsyncGenerator<Document | Deletion> {
  if (options.format !== undefined && !INPUT_FORMATS.includes(options.format)) {
    throw new UsageError(`${quoted(options.format)} is no input format; choose from ${INPUT_FORMATS.join(', ')}`);
  }
  for (const file of typeof source === 'string' ? listInputFiles([source]) : [source]) {
    yield* withInput(file, (input) => readInput(input, options), options.onBytes);
  }
}

/** The records of a file that is already open. */
export async function* readInput(input: Input, options: ReadOptions): AsyncGenerator<Document | Deletion> {
  if (input.head.trim() === '' && input.head.length < 2 ** 14) {
    throw new InputError(`${input.name}: is empty; check the download or export that made it`);
  }
  const { read } = await READERS[options.format ?? detectFormat(input)]();
  const warn = options.onWarning ?? ((): void => {});
  let warnedOfEncoding = false;
  let isEmpty = true;
  for await (const entry of read(input, warn)) {
    isEmpty = false;
    if (entry instanceof InputError) {
      if (!options.onProblem) throw entry;
      options.onProblem(entry);
      continue;
    }
    if (!warnedOfEncoding && 'text' in entry && entry.text.includes('\uFFFD')) {
      warnedOfEncoding = true;
      warn(
        `${input.name}: record ${quoted(entry.id)} has unreadable characters; if the file is not UTF-8, save it as UTF-8`,
      );
    }
    yield entry;
  }
  if (isEmpty) warn(`${input.name}: holds no records`);
}
