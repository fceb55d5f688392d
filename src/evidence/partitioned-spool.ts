import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { fileError } from '../errors.js';
import { hashText, scramble } from '../text/hash.js';

const MOST_BYTES_A_CHARACTER = 3;

interface Partition {
  buffer: Buffer;
  used: number;
  /** Where its earlier items are in the file. */
  chunks: { position: number; length: number }[];
}

/**
 * Holds more JSON items than fit in memory, and gives them back a partition at a time. Items with one key share a
 * partition and keep their order. A small input never reaches the disk.
 */
export class PartitionedSpool<Item> {
  private readonly partitions: (Partition | undefined)[];
  private file: number | undefined;
  private fileSize = 0;

  constructor(
    partitionCount = 1024,
    private readonly bufferBytes = 32_768,
  ) {
    this.partitions = Array.from({ length: partitionCount });
  }

  add(key: string, item: Item): void {
    const index = (scramble(hashText(key)) >>> 0) % this.partitions.length;
    const partition = (this.partitions[index] ??= { buffer: Buffer.alloc(this.bufferBytes), used: 0, chunks: [] });
    const json = `,${JSON.stringify(item)}`;
    if (partition.used + json.length * MOST_BYTES_A_CHARACTER <= this.bufferBytes) {
      partition.used += partition.buffer.write(json, partition.used);
      return;
    }
    const chunk = Buffer.concat([partition.buffer.subarray(0, partition.used), Buffer.from(json)]);
    partition.chunks.push(this.store(chunk));
    partition.used = 0;
  }

  /** Each partition's items, which are parsed only as they are asked for. */
  *read(): Generator<Iterable<Item>> {
    for (const partition of this.partitions) if (partition) yield this.itemsOf(partition);
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private *itemsOf({ buffer, used, chunks }: Partition): Generator<Item> {
    const parse = (bytes: Buffer): Item[] => JSON.parse(`[${bytes.toString('utf8', 1)}]`) as Item[];
    for (const { position, length } of chunks) {
      const packed = Buffer.alloc(length);
      readSync(this.file as number, packed, 0, length, position);
      yield* parse(inflateRawSync(packed));
    }
    yield* parse(buffer.subarray(0, used));
  }

  private store(chunk: Buffer): Partition['chunks'][number] {
    const packed = deflateRawSync(chunk, { level: 1 });
    try {
      if (this.file === undefined) {
        const path = join(tmpdir(), `genepin-${randomUUID()}`);
        this.file = openSync(path, 'ax+', 0o600);
        // Without a name, the file cannot outlive the process, however that ends.
        unlinkSync(path);
      }
      appendFileSync(this.file, packed);
    } catch (error) {
      throw fileError(`the temporary folder ${tmpdir()} (TMPDIR names another)`, error);
    }
    this.fileSize += packed.length;
    return { position: this.fileSize - packed.length, length: packed.length };
  }
}
