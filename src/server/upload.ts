/** Reads a file that came as a request's body, within the limits. */
import { InputError } from '../errors.js';
import { type Deletion, type Document, isDeletion } from '../formats/document.js';
import { withInput } from '../formats/input.js';
import { type InputFormat, readDocuments } from '../formats/read.js';
import type { Result } from '../formats/result.js';
import { readResults } from '../formats/results-reader.js';
import { count } from '../report/wording.js';
import { MB, REQUEST_LIMITS } from './limits.js';
import { Refusal } from './refusal.js';

export interface Upload {
  name: string;
  content: Uint8Array;
}

export interface UploadedDocuments {
  records: (Document | Deletion)[];
  problems: string[];
  warnings: string[];
}

type Limits = Record<'unpackedBytes' | 'fileRecords' | 'fileCharacters', number>;

/** The body itself, or the one file of a form. */
export async function toUpload(body: Uint8Array, contentType: string, name?: string): Promise<Upload> {
  if (!/^multipart\/form-data/i.test(contentType)) return { name: name ?? 'upload', content: body };
  const form = await new Response(body as Uint8Array<ArrayBuffer>, { headers: { 'Content-Type': contentType } })
    .formData()
    .catch(() => Promise.reject(new Refusal(400, 'the body is not the form that its Content-Type says')));
  const [file, ...others] = form.values();
  if (typeof file !== 'object' || others.length > 0) {
    throw new Refusal(400, 'a form must hold one file and nothing else; options go in the query');
  }
  return { name: name ?? file.name, content: new Uint8Array(await file.arrayBuffer()) };
}

function tooLarge(name: string, limit: string): Refusal {
  return new Refusal(413, `${name}: holds more than the limit of ${limit}; split it, or use the genepin command`);
}

/** Unpacking alone is much quicker than parsing, so a file past the limit is refused before any of it is parsed. */
async function checkUnpackedSize(upload: Upload, limit: number): Promise<void> {
  let unpacked = 0;
  try {
    for await (const chunk of withInput(upload, (input) => input.chunks)) {
      unpacked += chunk.length;
      if (unpacked > limit) throw tooLarge(upload.name, `${limit / MB} MB when unpacked`);
    }
  } catch (error) {
    // The reader meets the same fault, after the records before it.
    if (!(error instanceof InputError)) throw error;
  }
}

/** A file that breaks off gives the records before the break. Only one with no readable record is refused. */
export async function readUpload(
  upload: Upload,
  format?: InputFormat,
  { unpackedBytes, fileRecords, fileCharacters }: Limits = REQUEST_LIMITS,
): Promise<UploadedDocuments> {
  await checkUnpackedSize(upload, unpackedBytes);
  const read: UploadedDocuments = { records: [], problems: [], warnings: [] };
  const { records, problems, warnings } = read;
  const checkCount = (): void => {
    if (records.length + problems.length > fileRecords) throw tooLarge(upload.name, `${count(fileRecords)} records`);
  };
  const onProblem = ({ message }: InputError): void => {
    problems.push(message);
    checkCount();
  };
  const options = { format, onProblem, onWarning: (message: string): number => warnings.push(message) };
  let characters = 0;
  try {
    for await (const record of readDocuments(upload, options)) {
      records.push(record);
      checkCount();
      characters += isDeletion(record) ? 0 : record.text.length;
      if (characters > fileCharacters) throw tooLarge(upload.name, `${count(fileCharacters)} characters of text`);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(error.message);
  }
  if (records.length === 0 && problems.length > 0) throw new InputError(problems[0]);
  return read;
}

/** A ranking that silently lacked a line would mislead, so any bad line refuses the file. */
export async function* uploadedResults(upload: Upload): AsyncGenerator<Result | Deletion> {
  await checkUnpackedSize(upload, REQUEST_LIMITS.unpackedBytes);
  yield* readResults(upload);
}
