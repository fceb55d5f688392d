/**
 * The file layout that models and dictionaries share: a JSON header and typed arrays that are used in place.
 *
 *     0  "GENEPIN" and a letter for the kind      8  format version (uint32 LE)      12  header length (uint32 LE)
 *     16 SHA-256 of all that follows              48 header (JSON), then the arrays, each aligned to 8 bytes
 *
 * The whole may be gzipped, as the bundled files are.
 */
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { promisify } from 'node:util';
import { gunzip, gunzipSync } from 'node:zlib';
import { fileError, InputError } from '../errors.js';

const ARRAY_TYPES = {
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};
type ArrayType = keyof typeof ARRAY_TYPES;
export type TypedArray =
  Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
export type Arrays = Record<string, TypedArray>;

const MAGIC = { model: 'GENEPINM', dictionary: 'GENEPIND', tagger: 'GENEPINT' };
export type ContainerKind = keyof typeof MAGIC;

const CHECKSUM_AT = 16;
const HEADER_AT = 48;
const MAX_FILE_BYTES = 2 ** 30;

export interface Container<Header> {
  version: number;
  header: Header;
  arrays: Arrays;
  /** The first six hex digits of the checksum, which tell one file from another in results. */
  fingerprint: string;
}

interface Contents<Header> {
  header: Header;
  arrays: [name: string, type: ArrayType, length: number][];
}

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;
const checksum = (bytes: Buffer): Buffer => createHash('sha256').update(bytes.subarray(HEADER_AT)).digest();

/** The file's bytes, in memory that workers can share. */
export function packContainer(kind: ContainerKind, version: number, header: unknown, arrays: Arrays): Uint8Array {
  const entries = Object.entries(arrays);
  const listing = entries.map(([name, array]) => [name, array[Symbol.toStringTag], array.length]);
  const json = Buffer.from(JSON.stringify({ header, arrays: listing }));
  let offset = aligned(HEADER_AT + json.length);
  const bytes = Buffer.from(new SharedArrayBuffer(entries.reduce((sum, [, a]) => sum + aligned(a.byteLength), offset)));
  bytes.write(MAGIC[kind], 'latin1');
  bytes.writeUInt32LE(version, 8);
  bytes.writeUInt32LE(json.length, 12);
  bytes.set(json, HEADER_AT);
  for (const [, array] of entries) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += aligned(array.byteLength);
  }
  bytes.set(checksum(bytes), CHECKSUM_AT);
  return bytes;
}

export function containerKind(file: Uint8Array): ContainerKind | undefined {
  const start = String.fromCharCode(...file.subarray(0, 8));
  return (Object.keys(MAGIC) as ContainerKind[]).find((kind) => MAGIC[kind] === start);
}

/** Opens a file's bytes without copying them. `source` names the file in errors. */
export function unpackContainer<Header>(
  file: Uint8Array,
  kind: ContainerKind,
  newestVersion: number,
  source: string,
): Container<Header> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  const found = containerKind(file);
  if (found !== kind) throw new InputError(`${source}: not a genepin ${kind}${found ? ` (it is a ${found})` : ''}`);
  if (bytes.length < HEADER_AT || !checksum(bytes).equals(bytes.subarray(CHECKSUM_AT, HEADER_AT))) {
    throw new InputError(`${source}: the ${kind} is damaged or cut short (its checksum does not match)`);
  }
  const version = bytes.readUInt32LE(8);
  if (version < 1 || version > newestVersion) {
    throw new InputError(
      `${source}: ${kind} format ${version} needs a newer genepin (this one reads up to ${newestVersion})`,
    );
  }
  try {
    const headerEnd = HEADER_AT + bytes.readUInt32LE(12);
    const contents = JSON.parse(bytes.toString('utf8', HEADER_AT, headerEnd)) as Contents<Header>;
    let offset = file.byteOffset + aligned(headerEnd);
    const arrays: Arrays = {};
    for (const [name, type, length] of contents.arrays) {
      arrays[name] = new ARRAY_TYPES[type](file.buffer as ArrayBuffer, offset, length);
      offset += aligned(arrays[name].byteLength);
    }
    return {
      version,
      header: contents.header,
      arrays,
      fingerprint: bytes.toString('hex', CHECKSUM_AT, CHECKSUM_AT + 3),
    };
  } catch (cause) {
    throw new InputError(`${source}: the ${kind} is damaged (its table of contents cannot be read)`, { cause });
  }
}

const INFLATING = { maxOutputLength: MAX_FILE_BYTES, chunkSize: 1 << 25 };

function readStored(path: string): { stored: Buffer; isGzip: boolean } {
  if (statSync(path).size > MAX_FILE_BYTES)
    throw new InputError(`${path}: too large for a model or dictionary (limit 1 GB)`);
  const stored = readFileSync(path);
  return { stored, isGzip: stored[0] === 0x1f && stored[1] === 0x8b };
}

function shared(plain: Buffer): Uint8Array {
  const bytes = new Uint8Array(new SharedArrayBuffer(plain.length));
  bytes.set(plain);
  return bytes;
}

function readingError(path: string, error: unknown): InputError {
  const damaged = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
  return damaged
    ? new InputError(`${path}: the file is damaged or cut short`, { cause: error })
    : fileError(path, error);
}

/** Reads a file, gzipped or not, into memory that workers can share. */
export function readShared(path: string): Uint8Array {
  try {
    const { stored, isGzip } = readStored(path);
    return shared(isGzip ? gunzipSync(stored, INFLATING) : stored);
  } catch (error) {
    throw readingError(path, error);
  }
}

const readings = new Map<string, Promise<Uint8Array>>();

/** Starts the next `readSharedAside` of this file now. Any error waits for that call. */
export function readAhead(path: string): void {
  const reading = readSharedAside(path);
  reading.catch(() => {});
  readings.set(path, reading);
}

/** As `readShared`, but inflates on another thread, so that the caller can do something else meanwhile. */
export async function readSharedAside(path: string): Promise<Uint8Array> {
  const begun = readings.get(path);
  if (begun && readings.delete(path)) return begun;
  try {
    const { stored, isGzip } = readStored(path);
    return shared(isGzip ? await promisify(gunzip)(stored, INFLATING) : stored);
  } catch (error) {
    throw readingError(path, error);
  }
}

/** Puts one part's arrays under a prefix, so that several parts fit in one file. */
export function nestArrays(prefix: string, arrays: Arrays): Arrays {
  return Object.fromEntries(Object.entries(arrays).map(([name, array]) => [`${prefix}/${name}`, array]));
}

export function arraysUnder(prefix: string, arrays: Arrays): Arrays {
  const entries = Object.entries(arrays).filter(([name]) => name.startsWith(`${prefix}/`));
  return Object.fromEntries(entries.map(([name, array]) => [name.slice(prefix.length + 1), array]));
}
