/** A result file for each input file, which a rerun skips when it is finished. */
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../errors.js';
import { createWriter, OUTPUT_EXTENSIONS, type OutputFormat } from '../formats/write.js';
import { fileSink, onFile, Output, partialPath } from './output.js';
import { refuseToOverwrite, resultNames, statOf } from './paths.js';
import { type Destination, type FileReport, isFailure, type Tally } from './run.js';
import { identify, type InputIdentity, readStamp, writeStamp } from './stamp.js';

/** Hidden, so that `aggregate` passes it over. */
const STAMP_FOLDER = '.genepin';

export interface OutDirOptions {
  format: OutputFormat;
  gzip: boolean;
  /** All else that the results depend on. A file that was made with other settings is made again. */
  settings: object;
  onWarning(message: string): void;
}

export class OutDir implements Destination {
  private readonly names: Map<string, string>;
  private readonly settings: string;
  private readonly identities = new Map<string, InputIdentity | undefined>();
  private output?: Output;

  constructor(
    private readonly folder: string,
    inputs: readonly string[],
    private readonly options: OutDirOptions,
  ) {
    if (statOf(folder)?.isDirectory() === false) throw new InputError(`${folder}: is a file, not a folder`);
    this.names = resultNames(inputs, folder, OUTPUT_EXTENSIONS[options.format]);
    this.settings = JSON.stringify(options.settings);
    const files = [...this.names.keys()];
    refuseToOverwrite(
      files.flatMap((file) => this.bothPaths(file)),
      files,
    );
  }

  /** Parts the input files into those still to do and those that an earlier run finished. */
  async survey(): Promise<{ pending: string[]; finished: Map<string, Tally> }> {
    const pending: string[] = [];
    const finished = new Map<string, Tally>();
    for (const file of this.names.keys()) {
      const tally = await this.earlierTally(file);
      if (tally) finished.set(file, tally);
      else pending.push(file);
      for (const path of this.bothPaths(file)) remove(partialPath(path));
    }
    return { pending, finished };
  }

  async prepare(file: string): Promise<void> {
    // Taken before the reading, so that a file that changes meanwhile does not pass as finished.
    this.identities.set(file, await identify(file));
  }

  add(file: string, text: string): Promise<void> {
    return text === '' ? Promise.resolve() : this.outputFor(file).add(text);
  }

  async end(file: string, { unfinished, ...tally }: FileReport): Promise<void> {
    const input = unfinished ? undefined : this.identities.get(file);
    this.identities.delete(file);
    if (isFailure({ unfinished, ...tally })) return;
    const { gzip } = this.options;
    const output = this.outputFor(file);
    this.retire(file);
    await output.finish();
    this.output = undefined;
    const { size } = statSync(this.resultPath(file));
    writeStamp(this.stampPath(file), { settings: this.settings, input, output: { gzip, size }, tally });
  }

  discard(): void {
    this.output?.discard();
  }

  private resultPath(file: string, gzip: boolean = this.options.gzip): string {
    return join(this.folder, `${this.names.get(file)}${gzip ? '.gz' : ''}`);
  }

  private bothPaths(file: string): string[] {
    return [this.resultPath(file, false), this.resultPath(file, true)];
  }

  private stampPath(file: string): string {
    return join(this.folder, STAMP_FOLDER, `${this.names.get(file)}.stamp`);
  }

  private outputFor(file: string): Output {
    if (this.output) return this.output;
    const path = this.resultPath(file);
    onFile(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
    return (this.output = new Output(fileSink(path), createWriter(this.options.format), this.options.gzip));
  }

  private async earlierTally(file: string): Promise<Tally | undefined> {
    const stamp = readStamp(this.stampPath(file));
    if (!stamp?.input || stamp.settings !== this.settings || stamp.output.gzip !== this.options.gzip) return undefined;
    if (Number(statOf(this.resultPath(file))?.size) !== stamp.output.size) return undefined;
    // A file that cannot be read is reported when its turn comes.
    const now = await identify(file, stamp.input).catch(() => undefined);
    return now?.sha256 === stamp.input.sha256 ? stamp.tally : undefined;
  }

  /** The old stamp goes before the new result comes, so that no kill can leave the two together. */
  private retire(file: string): void {
    const stamp = readStamp(this.stampPath(file));
    if (!stamp) return;
    const earlier = this.resultPath(file, stamp.output.gzip);
    if (stamp.input && existsSync(stamp.input.path) && statOf(stamp.input.path)?.ino !== statOf(file)?.ino) {
      this.options.onWarning(`${earlier} held the results of ${stamp.input.path}, and now gets those of ${file}`);
    }
    // With and without --gzip side by side, the records would count twice.
    if (stamp.output.gzip !== this.options.gzip) remove(earlier);
    remove(this.stampPath(file));
  }
}

function remove(path: string): void {
  onFile(path, () => rmSync(path, { force: true }));
}
