import { createReadStream } from 'node:fs';
import { parse } from 'node:path';
import { createGunzip } from 'node:zlib';
import { fileError, InputError } from '../errors.js';

/** A path, `-` for standard input, or bytes (a Buffer or a Readable) with the name that messages give them. */
export type InputSource = string | { name: string; content: Uint8Array | AsyncIterable<Uint8Array> };

/** A text file that is being read. */
export interface Input {
  name: string;
  /** Its start, from which the format is told. */
  head: string;
  /** All of it, unpacked and without a byte-order mark. */
  chunks: AsyncIterable<Buffer>;
}

const CHUNK_BYTES = 64 * 1024;
/** As much as keeps a block's string among V8's small objects, which are cheap to free. */
const UNPACKED_BYTES = 100 * 1024;
/** Room for what one chunk usually unpacks to, so that zlib's thread does it in one go. */
const INFLATED_BYTES = 512 * 1024;
/** zlib withholds the output of a step that fails, so a step takes at most this share of what has been read. */
const STEP_SHARE = 1 / 16;
const LEAST_STEP_BYTES = 256;
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

/* eslint-disable no-control-regex -- signatures of binary files */
const NOT_TEXT: [signature: RegExp, advice: string][] = [
  [/^\s*%PDF-/, "is a PDF; save its text as a .txt file, or download the article's XML from PubMed or PMC"],
  [/^PK\x03\x04/, 'is a zip archive or an Office file; unpack it, or save it as CSV or plain text'],
  [/^\xD0\xCF\x11\xE0|^\{\\rtf/, 'is a Word or Excel file; save it as CSV or plain text'],
  [/^BZh\d1AY|^\xFD7zXZ|^\x28\xB5\x2F\xFD|^7z\xBC\xAF/, 'is compressed, but not with gzip; unpack it first'],
  [/^\x1F\x8B/, 'is gzipped twice; unpack it first'],
  [/^[^]{257}ustar[ \0]/, 'is a tar archive; unpack it and give the folder'],
  [/^\xFF\xFE|^\xFE\xFF|^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/, 'is UTF-16 text; save it as UTF-8'],
  [/\0/, 'is a binary file, not text'],
];
/* eslint-enable no-control-regex */

export function sourceName(source: InputSource): string {
  if (typeof source !== 'string') return source.name;
  return source === '-' ? 'standard input' : source;
}

/** The ID of a document that has none: its file's name without the extension. */
export function idFromName(name: string): string {
  return name === sourceName('-') ? 'stdin' : parse(name.replace(/\.gz$/i, '')).name;
}

export function errorAt(name: string, line: number, cause: string): InputError {
  return new InputError(`${name}, line ${line}: ${cause}`);
}

/** A user's value, made short and harmless for a one-line message. */
export function quoted(value: string): string {
  return `"${value.slice(0, 40).replace(/\p{Cc}/gu, ' ')}${value.length > 40 ? '…' : ''}"`;
}

/** Opens a source, gzipped or not, for `read`, and closes it however the reading ends. */
export async function* withInput<Item>(
  source: InputSource,
  read: (input: Input) => AsyncIterable<Item>,
  onBytes?: (count: number) => void,
): AsyncGenerator<Item> {
  const name = sourceName(source);
  const stored = storedBytes(source, onBytes);
  try {
    const packed = await peek(stored, 2);
    const isGzip = packed.start[0] === 0x1f && packed.start[1] === 0x8b;
    const whole = packed.from(0);
    const { start, from } = await peek(isGzip ? gunzip(whole, name) : whole, CHUNK_BYTES);
    const signature = start.toString('latin1', 0, 512);
    const advice = NOT_TEXT.find(([pattern]) => pattern.test(signature))?.[1];
    if (advice) throw new InputError(`${name}: ${advice}`);
    const skip = start.subarray(0, 3).equals(BYTE_ORDER_MARK) ? 3 : 0;
    yield* read({ name, head: start.toString('utf8', skip, CHUNK_BYTES), chunks: from(skip) });
  } finally {
    await stored.return(undefined);
  }
}

async function* storedBytes(source: InputSource, onBytes?: (count: number) => void): AsyncGenerator<Buffer> {
  try {
    const content =
      typeof source !== 'string' ? source.content : source === '-' ? process.stdin : createReadStream(source);
    for await (const piece of content instanceof Uint8Array ? [content] : content) {
      const bytes = Buffer.isBuffer(piece) ? piece : Buffer.from(piece);
      // Small pieces bound what one step of gunzip can make.
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        const chunk = bytes.subarray(start, start + CHUNK_BYTES);
        onBytes?.(chunk.length);
        yield chunk;
      }
    }
  } catch (error) {
    throw fileError(sourceName(source), error);
  }
}

interface Peeked {
  start: Buffer;
  from: (offset: number) => AsyncGenerator<Buffer>;
}

/** Reads ahead. A failure is held back until the bytes before it have been used. */
async function peek(chunks: AsyncGenerator<Buffer>, size: number): Promise<Peeked> {
  const seen: Buffer[] = [];
  let failure: unknown;
  try {
    for (let length = 0; length < size;) {
      const next = await chunks.next();
      if (next.done) break;
      seen.push(next.value);
      length += next.value.length;
    }
  } catch (error) {
    if (seen.length === 0) throw error;
    failure = error;
  }
  const start = Buffer.concat(seen);
  return {
    start,
    async *from(offset) {
      if (offset < start.length) yield start.subarray(offset);
      if (failure) throw failure;
      yield* chunks;
    },
  };
}

async function* inSteps(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let read = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const step = chunk.subarray(at, at + Math.max(LEAST_STEP_BYTES, Math.floor(read * STEP_SHARE)));
      at += step.length;
      read += step.length;
      yield step;
    }
  }
}

/** Feeds zlib by hand, because a piped stream that fails discards what it has unpacked but not yet delivered. */
async function* gunzip(chunks: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const stream = createGunzip({ chunkSize: INFLATED_BYTES });
  const unpacked: Buffer[] = [];
  let failure: NodeJS.ErrnoException | undefined;
  let wake = (): void => {};
  stream.on('data', (chunk: Buffer) => {
    for (let at = 0; at < chunk.length; at += UNPACKED_BYTES) unpacked.push(chunk.subarray(at, at + UNPACKED_BYTES));
  });
  stream.on('error', (error) => (failure = error));
  stream.on('close', () => wake());
  const feed = (chunk?: Buffer): Promise<void> =>
    new Promise((resolve) => {
      wake = resolve;
      if (stream.closed) resolve();
      else if (chunk) stream.write(chunk, (error) => error ?? resolve());
      else stream.end();
    });
  let fed = Promise.resolve();
  try {
    for await (const step of inSteps(chunks)) {
      await fed;
      if (failure) break;
      // The next step is unpacked while the caller works on this one.
      fed = feed(step);
      yield* unpacked.splice(0);
    }
    await fed;
    await feed();
    yield* unpacked.splice(0);
  } catch (error) {
    await fed;
    yield* unpacked;
    throw error;
  } finally {
    stream.destroy();
  }
  if (failure) {
    const cause = failure.code === 'Z_BUF_ERROR' ? 'is cut short' : `is corrupt (${failure.message})`;
    throw new InputError(`${name}: the gzip data ${cause}; download or copy the file again`);
  }
}
