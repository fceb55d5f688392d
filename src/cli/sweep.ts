import { type Command, InvalidArgumentError, Option } from 'commander';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { UsageError } from '../errors.js';
import { readShared } from '../formats/container.js';
import { type InputFormat, listInputFiles } from '../formats/read.js';
import { tsvRow } from '../formats/tsv.js';
import { TIE_RULES, type TieRule } from '../match/ties.js';
import { modelPath } from '../pipeline/model.js';
import { counted } from '../report/wording.js';
import { readCorpus, readTrainingCorpus, someOf } from '../train/corpus.js';
import { loadPaperTagger, PAPER_METRICS, type PaperMetric, tagAll } from '../train/paper-model.js';
import { sweep, type SweepRow } from '../train/sweep.js';
import { parseProbability, warn } from './options.js';
import { checkOutputFile, saveOutputFile } from './output-file.js';
import { foldsOption, inputFormatOption, measures, seedOption } from './training-options.js';

interface SweepFlags {
  gold?: string;
  train?: string[];
  trainGold?: string;
  delta?: number[];
  metric?: PaperMetric[];
  ties?: TieRule[];
  tagger?: string;
  dict?: string;
  folds: number;
  seed: number;
  inputFormat?: InputFormat;
  format?: keyof typeof FORMATS;
  json?: boolean;
  report?: string;
}

const PAPER_DELTAS = [0.5, 0.9, 0.95, 0.99];
const LEAST_STEP = 0.001;
const HEADER = [
  'metric',
  'ties',
  'delta',
  ...[2, 3].flatMap((step) => ['precision', 'recall', 'f1'].map((name) => `step${step}_${name}`)),
];

function cellsOf({ metric, tieRule, delta, step2, step3 }: SweepRow): string[] {
  return [metric, tieRule, String(delta), ...measures(step2), ...measures(step3)];
}

function toTable(rows: SweepRow[]): string {
  const widths = [14, 11, 8, 8, 8, 10, 8, 8];
  const lines = [
    ['', '', '', 'Step 2', '', '', 'Step 3'],
    ['Metric', 'Ties', 'δ', 'P', 'R', 'F', 'P', 'R', 'F'],
    ...rows.map(cellsOf),
  ];
  return lines
    .map(
      (cells) =>
        `${cells
          .map((cell, i) => `${cell} `.padEnd(widths[i]))
          .join('')
          .trimEnd()}\n`,
    )
    .join('');
}

const FORMATS = {
  table: toTable,
  tsv: (rows: SweepRow[]): string => [HEADER, ...rows.map(cellsOf)].map(tsvRow).join(''),
  json: (rows: SweepRow[]): string => `${JSON.stringify({ schema: 1, rows }, null, 2)}\n`,
};

/** A number, or `FROM:TO:STEP` with both ends. */
function deltasOf(item: string): number[] {
  const parts = item.split(':');
  if (![1, 3].includes(parts.length) || parts.some((part) => Number.isNaN(Number(part))))
    throw new InvalidArgumentError('Give numbers and ranges (FROM:TO:STEP), such as 0.5,0.8:1:0.05.');
  const [from, to = from, step = 1] = parts.map(parseProbability);
  if (to < from || step < LEAST_STEP)
    throw new InvalidArgumentError(`A range must rise, in steps of at least ${LEAST_STEP}.`);
  // Rounding undoes the error of adding steps, which would move δ past a score that equals it.
  const length = Math.floor((to - from) / step + 1e-9) + 1;
  return Array.from({ length }, (_, i) => Number((from + i * step).toFixed(12)));
}

function oneOf<Name extends string>(names: readonly Name[]): (item: string) => Name[] {
  return (item) => {
    if (!names.includes(item as Name)) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
    return [item as Name];
  };
}

/** For an option that takes items joined by commas, and may be repeated. */
function listOf<Item>(parse: (item: string) => Item[]): (value: string, earlier?: Item[]) => Item[] {
  return (value, earlier = []) => [...new Set([...earlier, ...value.split(',').flatMap((item) => parse(item.trim()))])];
}

async function run(inputs: string[], flags: SweepFlags): Promise<void> {
  const { gold, train, trainGold, inputFormat, report, dict = BUNDLED_DICTIONARY } = flags;
  if (trainGold !== undefined && !train) throw new UsageError('--train-gold needs --train');
  const sources = listInputFiles([...inputs, ...(train ?? []), ...[gold, trainGold].flatMap((file) => file ?? [])]);
  if (sources.filter((source) => source === '-').length > 1)
    throw new UsageError('standard input can be read only once');
  if (report !== undefined) checkOutputFile(report, [...sources, dict, modelPath(flags.tagger ?? 'paper')]);
  const dictionary = Dictionary.open(readShared(dict), dict);
  const tagger = loadPaperTagger(flags.tagger);
  const scored = { inputs, gold, inputFormat, onWarning: warn };
  const training = await readTrainingCorpus(
    train ? { ...scored, inputs: train, gold: trainGold } : scored,
    dictionary,
    flags,
  );
  const test = train && (await readCorpus(scored, dictionary)).map((labelled) => ({ ...labelled, fold: 0 }));
  const trainedOn = new Set(training.map(({ document }) => document.id));
  const shared = test?.map(({ document }) => document.id).filter((id) => trainedOn.has(id)) ?? [];
  if (shared.length > 0) warn(`Step 3 will look too good, since the training set also has ${someOf(shared)}`);

  const rows = sweep(tagAll(training, tagger, dictionary), dictionary, {
    metrics: flags.metric ?? PAPER_METRICS,
    tieRules: flags.ties ?? TIE_RULES,
    deltas: (flags.delta ?? PAPER_DELTAS).toSorted((a, b) => a - b),
    test: test && tagAll(test, tagger, dictionary),
  });
  if (report !== undefined) {
    const { sweepReport } = await import('../report/sweep.js');
    await saveOutputFile(report, sweepReport(rows));
  }
  process.stdout.write(FORMATS[flags.json ? 'json' : (flags.format ?? (process.stdout.isTTY ? 'table' : 'tsv'))](rows));
  const how = test ? `with filters trained on ${training.length} others` : `by ${flags.folds}-fold cross-validation`;
  console.error(
    `Scored ${counted(rows.length, 'setting')} on ${counted((test ?? training).length, 'document')}, ${how}.`,
  );
}

export function register(program: Command): void {
  program
    .command('sweep')
    .description("Score the paper's dictionary look-up (Step 2) and filter (Step 3) for each metric, tie rule and δ.")
    .argument('<corpus...>', 'the documents to score: annotated PubTator or BioC, or with --gold any format')
    .option('--gold <file>', "a list of each document's genes")
    .option('--train <corpus...>', 'train the filters on these documents (default: cross-validate)')
    .option('--train-gold <file>', 'the gold list of --train')
    .option('--delta <list>', `numbers and FROM:TO:STEP ranges (default: ${PAPER_DELTAS.join()})`, listOf(deltasOf))
    .option('--metric <list>', `default: ${PAPER_METRICS.join()}`, listOf(oneOf(PAPER_METRICS)))
    .option('--ties <list>', `default: ${TIE_RULES.join()}`, listOf(oneOf(TIE_RULES)))
    .option('--tagger <file>', "a tagger or a model (default: the paper model's)")
    .option('--dict <file>', 'a dictionary (default: the bundled one)')
    .addOption(foldsOption())
    .addOption(seedOption())
    .addOption(inputFormatOption())
    .addOption(new Option('--format <format>', 'default: table on a terminal, else tsv').choices(Object.keys(FORMATS)))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option('--report <file>', 'also write an HTML page that plots the scores against δ')
    .addHelpText(
      'after',
      '\nExamples, with your own labelled files:\n  genepin sweep my-abstracts.xml --gold my-gold.genelist --delta 0.5:1:0.05 --report sweep.html' +
        '\n  genepin sweep my-test/ --gold my-test.genelist --train my-corpus.pubtator --metric jaro --delta 0.9,0.95',
    )
    .action(run);
}
