/** Where rendered records go: a stream, or a file that appears only when it is whole. */
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { createGzip, type Gzip } from 'node:zlib';
import { fileError, InputError } from '../errors.js';
import type { Writer } from '../formats/writer.js';

export interface Sink {
  write(data: string | Uint8Array): void | Promise<void>;
  commit(): void;
  /** Removes whatever is not committed. Safe in a signal handler, and after `commit`. */
  discard(): void;
}

/** The stream's own error handler hears of a failure. */
export function streamSink(stream: Writable): Sink {
  return { write: (data) => new Promise((resolve) => stream.write(data, () => resolve())), commit() {}, discard() {} };
}

/** Hidden, so that no reader of the folder takes it, and always the same, so that a rerun clears what a kill left. */
export function partialPath(path: string): string {
  return join(dirname(path), `.${basename(path)}.partial`);
}

/** Runs a file operation, and restates its failure with the path that the user knows. */
export function onFile<Value>(path: string, operation: () => Value): Value {
  try {
    return operation();
  } catch (error) {
    throw fileError(path, error);
  }
}

/** A device or a named pipe is written in place, and a symbolic link is followed. */
export function fileSink(path: string): Sink {
  const existing = onFile(path, () => statSync(path, { throwIfNoEntry: false }));
  const inPlace = existing?.isFile() === false;
  const target = existing && !inPlace ? realpathSync(path) : path;
  const partial = partialPath(target);
  const descriptor = onFile(path, () => {
    if (inPlace) return openSync(path, 'w');
    rmSync(partial, { force: true });
    return openSync(partial, 'wx', existing?.mode);
  });
  const isOurs = (): boolean => statSync(partial, { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino;
  let open = true;
  const discard = (): void => {
    if (!open) return;
    open = false;
    if (!inPlace && isOurs()) rmSync(partial);
    closeSync(descriptor);
  };
  return {
    write: (data) => onFile(path, () => writeFileSync(descriptor, data)),
    commit: () =>
      onFile(path, () => {
        if (!inPlace) {
          fsyncSync(descriptor);
          if (!isOurs()) throw new InputError(`${path}: another run is writing the same file`);
          renameSync(partial, target);
        }
        discard();
      }),
    discard,
  };
}

/** One file's worth of a format. Nothing reaches the sink before the first record or the end. */
export class Output {
  private readonly gzip?: Gzip;
  private readonly packed: Buffer[] = [];
  private started = false;

  constructor(
    private readonly sink: Sink,
    private readonly writer: Writer,
    gzip: boolean,
  ) {
    if (gzip) this.gzip = createGzip().on('data', (chunk: Buffer) => this.packed.push(chunk));
  }

  /** `text` is any number of records, with the separator between them. */
  async add(text: string): Promise<void> {
    if (text === '') return;
    const lead = this.started ? this.writer.separator : this.writer.header;
    this.started = true;
    await this.write(lead + text);
  }

  async finish(): Promise<void> {
    await this.write((this.started ? '' : this.writer.header) + this.writer.footer);
    if (this.gzip) await finished(this.gzip.end());
    await this.flush();
    this.sink.commit();
  }

  discard(): void {
    this.gzip?.destroy();
    this.sink.discard();
  }

  private async write(text: string): Promise<void> {
    const { gzip } = this;
    if (!gzip) return this.sink.write(text);
    await new Promise((resolve) => gzip.write(text, resolve));
    await this.flush();
  }

  private async flush(): Promise<void> {
    if (this.packed.length > 0) await this.sink.write(Buffer.concat(this.packed.splice(0)));
  }
}
