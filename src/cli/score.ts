import { basename } from 'node:path';
import type { Command } from 'commander';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { UsageError } from '../errors.js';
import {
  type DescribedError,
  type Evaluation,
  judgePredictions,
  keepGenes,
  scorePredictions,
} from '../evaluate/predictions.js';
import type { GeneSets, Intervals } from '../evaluate/scores.js';
import { readShared } from '../formats/container.js';
import { readGold, readPredictions } from '../formats/gold.js';
import { sourceName } from '../formats/input.js';
import { tsvRow } from '../formats/tsv.js';
import { warn, wholeNumberParser } from './options.js';
import { checkOutputFile, saveOutputFile } from './output-file.js';

interface ScoreFlags {
  gold: string;
  dict?: string;
  json?: boolean;
  errors?: boolean;
  report?: string;
  seed: number;
}

/** A purely human gold list has a few retired IDs, but not this many. */
const SUSPECT_SHARE = 0.05;
const SUSPECT_COUNT = 5;

function countPairs(sets: GeneSets): number {
  return [...sets.values()].reduce((sum, geneIds) => sum + geneIds.size, 0);
}

function loadDictionary({ dict }: ScoreFlags): Dictionary {
  const path = dict === undefined || dict === 'bundled' ? BUNDLED_DICTIONARY : dict;
  return Dictionary.open(readShared(path), path);
}

/** The predictions have no symbol for a gene that they missed. */
function withSymbols(errors: DescribedError[], dictionary: Dictionary): DescribedError[] {
  return errors.map((error) => {
    const gene = dictionary.findGene(error.geneId);
    return error.symbol === undefined && gene >= 0 ? { ...error, symbol: dictionary.symbol(gene) } : error;
  });
}

async function loadGold({ gold, dict }: ScoreFlags, dictionary: Dictionary): Promise<GeneSets> {
  const all = await readGold(gold, { onWarning: warn });
  const known = keepGenes(all, (geneId) => dictionary.findGene(geneId) >= 0);
  const total = countPairs(all);
  const unknown = total - countPairs(known);
  if (total === 0) warn(`${gold} names no human gene`);
  if (dict !== undefined) {
    console.error(`Left out ${unknown} of ${total} gold genes, which ${dictionary.label} lacks.`);
    return known;
  }
  if (unknown >= SUSPECT_COUNT && unknown > SUSPECT_SHARE * total) {
    warn(
      `${unknown} of ${total} gold genes are not in the bundled dictionary, and may be of other species; ` +
        '--dict bundled leaves them out',
    );
  }
  return all;
}

function formatSummary(evaluation: Omit<Evaluation, 'errors'>): string {
  const { tp, fp, fn, intervals, documents, confidences } = evaluation;
  const measure = (name: keyof Intervals): string =>
    `${evaluation[name].toFixed(4)}  (95% interval ${intervals[name].map((end) => end.toFixed(4)).join(' to ')})`;
  const lines = [
    [
      'Documents',
      `${documents.gold} in the gold, ${documents.predicted} in the predictions, ${documents.shared} in both`,
    ],
    ['Genes', `TP ${tp}, FP ${fp}, FN ${fn}`],
    ['Precision', measure('precision')],
    ['Recall', measure('recall')],
    ['F', measure('f1')],
  ];
  if (confidences) {
    lines.push(
      ['Average precision', confidences.averagePrecision.toFixed(4)],
      ['Break-even point', confidences.breakEven.toFixed(4)],
      ['Calibration error', confidences.calibrationError.toFixed(4)],
    );
  }
  return lines.map(([name, value]) => `${name.padEnd(19)}${value}\n`).join('');
}

function formatErrors(errors: DescribedError[]): string {
  const rows = errors.map(({ kind, documentId, geneId, symbol = '', confidence = '', excerpt = '' }) =>
    tsvRow([kind.toUpperCase(), documentId, geneId, symbol, confidence, excerpt]),
  );
  return tsvRow(['error', 'document', 'gene_id', 'symbol', 'confidence', 'excerpt']) + rows.join('');
}

async function score(source: string, flags: ScoreFlags): Promise<void> {
  if (source === '-' && flags.gold === '-') throw new UsageError('standard input cannot be both predictions and gold');
  if (flags.report !== undefined) checkOutputFile(flags.report, [source, flags.gold, flags.dict]);
  const dictionary = loadDictionary(flags);
  const gold = await loadGold(flags, dictionary);
  const predictions = await readPredictions(source, { onWarning: warn });
  const evaluation = scorePredictions(gold, predictions, { seed: flags.seed });
  if (evaluation.documents.shared === 0) {
    const example = (sets: ReadonlyMap<string, unknown>): string =>
      sets.size === 0 ? 'none' : `IDs like ${JSON.stringify(sets.keys().next().value)}`;
    warn(
      `predictions and gold share no document: the predictions have ${example(predictions)}, the gold ${example(gold)}`,
    );
  }
  if (flags.report !== undefined) {
    const { scoreReport } = await import('../report/score.js');
    const sources = { predictions: basename(sourceName(source)), gold: basename(sourceName(flags.gold)) };
    const named = { ...evaluation, errors: withSymbols(evaluation.errors, dictionary) };
    await saveOutputFile(flags.report, scoreReport(named, judgePredictions(gold, predictions), sources));
  }
  const { errors, ...summary } = evaluation;
  if (flags.json) console.log(JSON.stringify({ schema: 1, ...summary, ...(flags.errors && { errors }) }, null, 2));
  else process.stdout.write(formatSummary(summary) + (flags.errors ? `\n${formatErrors(errors)}` : ''));
}

export function register(program: Command): void {
  program
    .command('score')
    .description('Measure predictions against gold labels: micro precision, recall and F, as in BioCreative II.')
    .argument(
      '<predictions>',
      'JSONL results, a gene list, PubTator or BioC: a file, a folder, or - for standard input',
    )
    .requiredOption('--gold <file>', 'a gene list, PubTator or BioC')
    .option('--dict <file>', 'keep only the gold genes that this dictionary has ("bundled" for the bundled one)')
    .option('--errors', 'list the wrong and the missed genes')
    .option('--json', 'print JSON')
    .option('--report <file>', 'also write an HTML report: the precision-recall curve, calibration and the errors')
    .option('--seed <n>', 'for the bootstrap intervals', wholeNumberParser(0, 2 ** 32 - 1), 1)
    .addHelpText(
      'after',
      '\nExamples:\n  genepin score results.jsonl --gold gold.genelist --errors' +
        '\n  genepin score results.jsonl --gold all-species.pubtator --dict bundled --json',
    )
    .action(score);
}
