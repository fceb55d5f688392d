import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { type Job, runBatch } from '../batch/batch.js';
import { type Engine, MAX_WORKERS } from '../batch/crew.js';
import { OutDir } from '../batch/out-dir.js';
import { fileSink, Output, streamSink } from '../batch/output.js';
import { refuseToOverwrite } from '../batch/paths.js';
import { addTo, type Destination, emptyTally, type FileReport, isFailure, normalizeFiles } from '../batch/run.js';
import { InputError, UsageError } from '../errors.js';
import { documentFromText, INPUT_FORMATS, type InputFormat, listInputFiles } from '../formats/read.js';
import { createWriter, formatForPath, OUTPUT_FORMATS, type OutputFormat } from '../formats/write.js';
import { modelPath } from '../pipeline/model.js';
import type { NormalizeOptions } from '../pipeline/normalizer.js';
import { createNormalizer } from '../pipeline/resources.js';
import { counted } from '../report/wording.js';
import { EXIT } from './exit.js';
import { warn, wholeNumberParser } from './options.js';
import { addPipelineOptions, loadFlaggedResources, type PipelineFlags } from './pipeline-options.js';
import { formatDuration, type Progress, startProgress } from './progress.js';
import { tuneV8 } from './tuning.js';

interface NormalizeFlags extends NormalizeOptions, PipelineFlags {
  text?: string;
  output?: string;
  outDir?: string;
  format?: OutputFormat;
  inputFormat?: InputFormat;
  workers?: number;
  gzip?: boolean;
  quiet?: boolean;
}

type FormatJob = Job & { format: OutputFormat };

/** The files to read, where their results go, and the reports of those that an earlier run finished. */
interface Plan {
  files: string[];
  destination: Destination;
  earlier: FileReport[];
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The file of `-o`, unless that names standard output. */
function outputFile({ output }: NormalizeFlags): string | undefined {
  return output === '-' || output === '/dev/stdout' ? undefined : output;
}

function writesToTerminal(flags: NormalizeFlags): boolean {
  return outputFile(flags) === undefined && flags.outDir === undefined && process.stdout.isTTY;
}

function checkUsage(inputs: string[], flags: NormalizeFlags): void {
  if (flags.text !== undefined && inputs.length > 0) {
    throw new UsageError(`give either --text or files, not both; is "${inputs[0]}" part of a text that needs quotes?`);
  }
  if (flags.text === undefined && inputs.length === 0 && process.stdin.isTTY) {
    throw new UsageError('give files, folders or --text, or pipe documents in; see genepin normalize --help');
  }
  if (inputs.filter((input) => input === '-').length > 1) throw new UsageError('standard input can be read only once');
  if (flags.output === '' || flags.outDir === '') throw new UsageError('the name of the output is empty');
  if (flags.gzip && writesToTerminal(flags)) throw new UsageError('--gzip needs -o, --out-dir or a pipe');
}

function chooseFormat(flags: NormalizeFlags): OutputFormat {
  const file = outputFile(flags) ?? '';
  const format = flags.format ?? formatForPath(file);
  const extension = extname(file.replace(/\.gz$/i, ''));
  if (!format && extension) warn(`no format has the extension ${extension}, so ${file} gets jsonl; see --format`);
  return format ?? (writesToTerminal(flags) ? 'table' : 'jsonl');
}

function openOutput(files: string[], format: OutputFormat, flags: NormalizeFlags): Output {
  const path = outputFile(flags);
  if (path === undefined) return new Output(streamSink(process.stdout), createWriter(format), flags.gzip ?? false);
  const settingFiles = [modelPath(flags.model ?? 'default'), flags.dict, flags.names].filter(
    (file) => file !== undefined,
  );
  refuseToOverwrite([path], [...files, ...settingFiles]);
  return new Output(fileSink(path), createWriter(format), flags.gzip ?? /\.gz$/i.test(path));
}

function planOneOutput(inputs: string[], job: FormatJob, flags: NormalizeFlags): Plan {
  const files = listInputFiles(inputs);
  const output = openOutput(files, job.format, flags);
  const destination: Destination = {
    add: (_file, text) => output.add(text),
    finish: () => output.finish(),
    discard: () => output.discard(),
  };
  return { files, destination, earlier: [] };
}

async function planOutDir(destination: OutDir): Promise<Plan> {
  const { pending, finished } = await destination.survey();
  for (const [file, { skipped }] of finished) {
    if (skipped > 0)
      warn(`${file}: was finished earlier, without ${counted(skipped, 'record')} that could not be read`);
  }
  return { files: pending, destination, earlier: [...finished.values()].map((t) => ({ ...t, unfinished: false })) };
}

function closingCount(reports: FileReport[], earlier: number): string {
  const tally = emptyTally();
  for (const report of reports) addTo(tally, report);
  const unfinished = reports.filter((report) => report.unfinished).length;
  return [
    `Normalized ${counted(tally.documents, 'document')} with ${counted(tally.genes, 'gene')}`,
    ` in ${formatDuration(performance.now() / 1000)}.`,
    tally.deletions > 0 ? ` Read ${counted(tally.deletions, 'deletion')}.` : '',
    earlier > 0 ? ` Skipped ${counted(earlier, 'finished file')}.` : '',
    tally.skipped > 0 ? ` Could not read ${counted(tally.skipped, 'record')}.` : '',
    unfinished > 0 ? ` Could not finish ${counted(unfinished, 'file')}.` : '',
  ].join('');
}

async function normalizeText(text: string, engine: Engine, job: FormatJob, flags: NormalizeFlags): Promise<void> {
  const outcome = runBatch(engine.normalizer, job, [documentFromText(text)]);
  if (outcome.failures.length > 0) throw new InputError(outcome.failures[0]);
  const output = openOutput([], job.format, flags);
  try {
    await output.add(outcome.text);
    await output.finish();
  } finally {
    output.discard();
  }
  if (!flags.quiet) console.error(closingCount([{ ...outcome, skipped: 0, unfinished: false }], 0));
}

async function normalize(given: string[], flags: NormalizeFlags, command: Command): Promise<void> {
  checkUsage(given, flags);
  const { threshold, keepNonhuman, withText, givenMentions, inputFormat, workers, outDir, gzip = false } = flags;
  const job: FormatJob = { format: chooseFormat(flags), threshold, keepNonhuman, withText, givenMentions };
  const resources = await loadFlaggedResources(flags);
  const engine = { resources, normalizer: createNormalizer(resources) };
  if (flags.text !== undefined) return normalizeText(flags.text, engine, job, flags);

  tuneV8();
  let progress: Progress | undefined = undefined;
  const onWarning = (message: string): void => {
    progress?.clear();
    warn(message);
  };
  const onProblem = (message: string): void => {
    progress?.clear();
    console.error(`genepin: ${message}`);
  };
  const inputs = given.length > 0 ? given : ['-'];
  const { model, dictionary } = engine.normalizer;
  const settings = {
    genepin: command.parent?.version(),
    model: model.label,
    dictionary: dictionary.label,
    inputFormat,
    ...job,
  };
  const { files, destination, earlier } =
    outDir === undefined
      ? planOneOutput(inputs, job, flags)
      : await planOutDir(new OutDir(outDir, inputs, { format: job.format, gzip, settings, onWarning }));

  for (const signal of SIGNALS) {
    process.once(signal, () => {
      progress?.stop();
      destination.discard();
      // Dying of the signal itself tells a shell's loop to stop too.
      process.kill(process.pid, signal);
    });
  }
  if (process.stderr.isTTY && !flags.quiet && !writesToTerminal(flags)) progress = await startProgress(files);
  const options = { inputFormat, workers, onWarning, onProblem, onProgress: progress?.advance };
  const reports = await normalizeFiles(engine, job, files, destination, options).finally(() => progress?.stop());

  const all = [...earlier, ...reports];
  if (all.length > 0 && all.every(isFailure)) {
    process.exitCode = EXIT.failed;
    return;
  }
  if (!flags.quiet) console.error(closingCount(reports, earlier.length));
  if (all.some(({ skipped, unfinished }) => skipped > 0 || unfinished)) process.exitCode = EXIT.someUnread;
}

export function register(program: Command): void {
  const command = program
    .command('normalize')
    .description('Find the genes that each document mentions.')
    .argument('[inputs...]', 'files (gzipped or not), folders, or - for standard input (the default)')
    .addOption(new Option('--text <text>', 'normalize this text').conflicts(['outDir', 'inputFormat', 'givenMentions']))
    .option('-o, --output <file>', 'write to a file, whose extension chooses the format')
    .addOption(
      new Option('--out-dir <dir>', 'write a file for each input file; a rerun skips finished ones').conflicts(
        'output',
      ),
    )
    .addOption(new Option('--format <format>', 'default: table on a terminal, else jsonl').choices(OUTPUT_FORMATS))
    .addOption(new Option('--input-format <format>', 'default: told from the content').choices(INPUT_FORMATS))
    .option('--gzip', 'compress the output, as a name ending in .gz does')
    .option('--with-text', "add each document's text to its jsonl result");
  addPipelineOptions(command)
    .option('--given-mentions', "take the input's own gene annotations (PubTator, BioC) in place of the tagger's")
    .option('--workers <n>', 'threads in all (default: one for each core)', wholeNumberParser(1, MAX_WORKERS))
    .option('-q, --quiet', 'no progress bar and no closing count')
    .addHelpText(
      'after',
      '\nExamples:\n  genepin normalize --text "In human cells, p53 induces p21."' +
        '\n  genepin normalize abstracts.xml -o genes.tsv' +
        '\n  genepin normalize baseline/ --out-dir results/baseline --gzip' +
        '\n\nExit status: 0 done; 1 failed; 2 wrong usage; 3 done, but some records could not be read.',
    )
    .action(normalize);
}
