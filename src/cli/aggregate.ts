import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError, UsageError } from '../errors.js';
import { aggregate, type Aggregation } from '../evidence/aggregate.js';
import type { CorpusEvidence } from '../evidence/corpus-evidence.js';
import { CLASS_PRIORS, CORPUS_METHODS, DEFAULT_METHOD, type MethodOptions } from '../evidence/corpus-methods.js';
import { POSITIVES_PRIORS } from '../evidence/mixture.js';
import type { Deletion } from '../formats/document.js';
import type { Result } from '../formats/result.js';
import { listResultFiles, readResults } from '../formats/results-reader.js';
import { tsvRow } from '../formats/tsv.js';
import { loadModel } from '../pipeline/model.js';
import { EXIT } from './exit.js';
import { warn, wholeNumberParser } from './options.js';
import { checkOutputFile, saveOutputFile } from './output-file.js';

interface AggregateFlags extends MethodOptions {
  model?: string;
  output?: string;
  report?: string;
  json?: boolean;
}

const COLUMNS = [
  'gene_id',
  'symbol',
  'abstracts',
  'accepted_abstracts',
  'confidence',
  'log_odds',
  'expected_abstracts',
  'commonest_mentions',
  'best_pmids',
];

function bundledEvidence(label: string): CorpusEvidence {
  const [name] = label.split('@');
  const model = name === 'default' || name === 'paper' ? loadModel(name) : undefined;
  if (model?.label === label) return model.corpusEvidence;
  throw new InputError(`the results are from the model ${label}, which is not bundled; give its file with --model`);
}

function formatTsv({ genes }: Aggregation): string {
  const rows = genes.map((gene) => [
    gene.geneId,
    gene.symbol,
    gene.abstracts,
    gene.acceptedAbstracts,
    Number(gene.confidence.toPrecision(6)),
    gene.logOdds === null ? '' : Number(gene.logOdds.toFixed(4)),
    Number(gene.expectedAbstracts.toFixed(2)),
    gene.commonestMentions.map(({ text, abstracts }) => `${text} (${abstracts})`).join('; '),
    gene.bestAbstracts.map(({ id }) => id).join('; '),
  ]);
  return [COLUMNS, ...rows].map((row) => tsvRow(row)).join('');
}

async function* readAll(files: string[]): AsyncGenerator<Result | Deletion> {
  const onProblem = (problem: InputError): void => {
    warn(problem.message);
    process.exitCode = EXIT.someUnread;
  };
  for (const file of files) yield* readResults(file, { onProblem });
}

async function run(
  inputs: string[],
  { model: modelName, output, report, json, ...options }: AggregateFlags,
): Promise<void> {
  if (inputs.length === 0 && process.stdin.isTTY) throw new UsageError('give result files, or pipe results in');
  const files = listResultFiles(inputs.length > 0 ? inputs : ['-']);
  for (const path of [output, report]) if (path !== undefined) checkOutputFile(path, [...files, modelName]);
  if (output && report && resolve(output) === resolve(report)) throw new UsageError('-o and --report name one file');
  const model = modelName === undefined ? undefined : loadModel(modelName);
  const ranking = await aggregate(readAll(files), model?.corpusEvidence ?? bundledEvidence, {
    ...options,
    model: model?.label,
  });
  const { dictionaries, genes, abstracts, records } = ranking;
  if (dictionaries.length > 1) warn(`the results are from different dictionaries: ${dictionaries.join(', ')}`);
  if (abstracts === 0) warn('the input holds no current result');

  const text = json || /\.json$/i.test(output ?? '') ? `${JSON.stringify(ranking)}\n` : formatTsv(ranking);
  if (output === undefined) process.stdout.write(text);
  else await saveOutputFile(output, text);
  if (report !== undefined) {
    const { aggregateReport } = await import('../report/aggregate.js');
    await saveOutputFile(report, aggregateReport(ranking));
  }
  console.error(`Records read: ${records}. Abstracts counted: ${abstracts}. Genes ranked: ${genes.length}.`);
}

export function register(program: Command): void {
  program
    .command('aggregate')
    .description('Rank the genes of a whole corpus, from saved JSONL results.')
    .argument('[results...]', 'files or folders, oldest first, or - for standard input (the default)')
    .option('-o, --output <file>', 'write to a file; a name ending in .json gives JSON')
    .option('--json', 'write JSON in place of TSV')
    .option('--report <file>', 'also write an HTML report: the ranked genes with their evidence')
    .option('--model <name|file>', 'the model that made the results (default: the bundled one that they name)')
    .addOption(
      new Option('--method <method>', 'how to combine the abstracts').choices(CORPUS_METHODS).default(DEFAULT_METHOD),
    )
    .addOption(
      new Option('--class-prior <prior>', 'for becip and becip-levels: the prior on a gene').choices(CLASS_PRIORS),
    )
    .addOption(
      new Option('--positives <prior>', "for the same two: how many of a real gene's abstracts mention it").choices(
        POSITIVES_PRIORS,
      ),
    )
    .option('--seed <n>', 'for the draws of no-combination', wholeNumberParser(0, 2 ** 32 - 1), 1)
    .addHelpText(
      'after',
      '\nExamples:\n  genepin aggregate results/baseline results/updates -o genes.tsv' +
        '\n  genepin aggregate results.jsonl --method becip --class-prior estimated',
    )
    .action(run);
}
