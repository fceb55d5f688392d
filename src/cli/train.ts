import { type Command, Option } from 'commander';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { saveDictionary as saveFile } from '../dictionary/build.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { InputError } from '../errors.js';
import type { Scores } from '../evaluate/scores.js';
import { readShared } from '../formats/container.js';
import { type InputFormat, listInputFiles } from '../formats/read.js';
import { TIE_RULES, type TieRule } from '../match/ties.js';
import { packTagger } from '../pipeline/model.js';
import { compactTagger } from '../tag/compact.js';
import { counted } from '../report/wording.js';
import { corpusName } from '../train/corpus.js';
import { PAPER_TAGGER, PAPER_TRAINING } from '../train/designs.js';
import { mentionsOf, readMarkedTexts, scoreTagger } from '../train/mention-corpus.js';
import { PAPER_BEST, PAPER_METRICS } from '../train/paper-model.js';
import { TaggerTrainer } from '../train/tagger.js';
import { MODEL_KINDS, trainModel, type TrainOptions } from '../train/train.js';
import { parseProbability, warn, wholeNumberParser } from './options.js';
import { checkOutputFile } from './output-file.js';
import { foldsOption, inputFormatOption, measures, seedOption } from './training-options.js';

interface TaggerFlags {
  output: string;
  test?: string[];
  epochs: number;
  seed: number;
  inputFormat?: InputFormat;
  json?: boolean;
}

interface FilterFlags extends Omit<TrainOptions, 'corpus' | 'dictionary' | 'tieRule'> {
  dict?: string;
  ties?: TieRule;
  json?: boolean;
}

const LEAST_MENTIONS = 10;
const BASELINES = { paper: 'Before the filter', default: 'The bundled model' };

function printScores(rows: [title: string, scores: Scores][]): void {
  const line = (title: string, cells: string[]): string =>
    title.padEnd(26) + cells.map((cell) => cell.padStart(11)).join('');
  console.log(line('', ['Precision', 'Recall', 'F']));
  for (const [title, scores] of rows) console.log(line(title, measures(scores)));
}

async function trainTagger(inputs: string[], flags: TaggerFlags): Promise<void> {
  const { output, test, epochs, seed, inputFormat, json } = flags;
  checkOutputFile(output, listInputFiles([...inputs, ...(test ?? [])]));
  const files = { inputs, inputFormat, onWarning: warn };
  const texts = await readMarkedTexts(files);
  const heldOut = test && (await readMarkedTexts({ ...files, inputs: test }));
  const mentions = texts.reduce((sum, { document }) => sum + mentionsOf(document).length, 0);
  if (mentions < LEAST_MENTIONS) {
    const need = `a tagger needs at least ${LEAST_MENTIONS} mentions, and it has ${mentions}`;
    throw new InputError(`${corpusName(files)}: too little to train on: ${need}`);
  }
  console.error(`Training on ${counted(texts.length, 'text')} with ${counted(mentions, 'mention')}.`);
  const tagger = new TaggerTrainer(PAPER_TAGGER, texts).train({ ...PAPER_TRAINING, epochs, seed });
  await saveFile(output, packTagger(compactTagger(tagger)));
  const scores = heldOut && scoreTagger(tagger, heldOut, Dictionary.open(readShared(BUNDLED_DICTIONARY), 'bundled'));
  if (json) console.log(JSON.stringify({ schema: 1, texts: texts.length, mentions, scores }, null, 2));
  else if (scores) printScores([['Held-out mentions', scores]]);
  console.error(`Wrote the tagger to ${output}.`);
}

async function trainFilter(corpus: string[], { dict, ties, json, ...flags }: FilterFlags): Promise<void> {
  checkOutputFile(flags.output, []);
  const result = await trainModel({ ...flags, corpus, dictionary: dict, tieRule: ties, onWarning: warn });
  const { kind, documents, folds, scores, baseline } = result;
  if (json) console.log(JSON.stringify({ schema: 1, ...result }, null, 2));
  else {
    printScores([
      [BASELINES[kind], baseline],
      [`Cross-validated, ${folds} folds`, scores],
    ]);
  }
  if (scores.f1 < baseline.f1) warn('training did not raise F on these documents; more of them may help');
  console.error(`Wrote a model of the ${kind} kind, trained on ${counted(documents, 'document')}, to ${flags.output}.`);
}

export function register(program: Command): void {
  const train = program
    .command('train')
    .description('Train a model, or a tagger alone, on your own labelled texts.')
    .addHelpText(
      'after',
      '\nWithout a command, filter is meant.\n\nExamples, with your own labelled files:\n  genepin train my-corpus.pubtator -o my.model' +
        '\n  genepin train filter my-abstracts.xml --gold my-gold.genelist -o my.model' +
        '\n  genepin train tagger my-corpus.pubtator -o my.tagger',
    );
  train
    .command('filter', { isDefault: true })
    .description('Train a model for normalize --model, and print its cross-validated scores.')
    .argument('<corpus...>', 'annotated PubTator or BioC, or with --gold abstracts in any format')
    .requiredOption('-o, --output <file>', 'the model file to write')
    .option('--gold <file>', "a list of each document's genes")
    .addOption(
      new Option('--kind <kind>', 'default: paper with --gold, --metric, --delta or --ties, else default').choices(
        MODEL_KINDS,
      ),
    )
    .addOption(new Option('--metric <metric>', `default: ${PAPER_BEST.metric}`).choices(PAPER_METRICS))
    .option('--delta <δ>', `the least match score (default: ${PAPER_BEST.delta})`, parseProbability)
    .addOption(new Option('--ties <rule>', `default: ${PAPER_BEST.tieRule}`).choices(TIE_RULES))
    .option('--tagger <file>', "a tagger or a model (default: the bundled model's of this kind)")
    .option('--dict <file>', 'a dictionary (default: the bundled one)')
    .addOption(foldsOption())
    .addOption(seedOption())
    .addOption(inputFormatOption())
    .option('--json', 'print the scores as JSON')
    .addHelpText(
      'after',
      '\nExamples, with your own labelled files:\n  genepin train filter my-corpus.pubtator -o my.model' +
        '\n  genepin train filter my-abstracts.xml --gold my-gold.genelist --metric tfidf --delta 0.9 -o my.model',
    )
    .action(trainFilter);
  train
    .command('tagger')
    .description("Train the paper's forward and backward CRFs, for --tagger.")
    .argument('<corpus...>', "BC2GM's folder or files (train.in, GENE.eval), or annotated PubTator or BioC")
    .requiredOption('-o, --output <file>', 'the tagger file to write')
    .option('--test <corpus...>', "held-out texts, scored by BC2GM's rules")
    .option('--epochs <n>', 'passes over the corpus', wholeNumberParser(1, 1000), PAPER_TRAINING.epochs)
    .addOption(seedOption())
    .addOption(inputFormatOption())
    .option('--json', 'print the counts and scores as JSON')
    .addHelpText(
      'after',
      '\nExample, with your own labelled files:\n  genepin train tagger my-training.pubtator --test my-test.pubtator -o my.tagger',
    )
    .action(trainTagger);
}
