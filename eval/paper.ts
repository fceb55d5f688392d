/** Repeats Kuo et al. (2007) with the bundled `paper` model. `--write` puts the figures in docs/paper.md. */
import { bundledPath } from '../src/bundled.js';
import { bootstrapIntervals, scoreGenes, type Scores } from '../src/evaluate/scores.js';
import { TIE_RULES } from '../src/match/ties.js';
import { loadModel } from '../src/pipeline/model.js';
import { Normalizer } from '../src/pipeline/normalizer.js';
import { markedSentence, scoreTagger } from '../src/train/mention-corpus.js';
import { PAPER_METRICS, type PaperChoices, tagAll } from '../src/train/paper-model.js';
import { sweep, type SweepRow } from '../src/train/sweep.js';
import { bc2gmSentences, openDictionary, testSet } from './corpora.js';
import { markdownTable, publish, WRITES_DOCS } from './figures.js';
import { PUBLISHED } from './paper-published.js';
import { bestRow, crossValidate, taggedTraining } from './paper-training.js';

const TAGGER_TARGET = 0.865;
const MODEL_TARGET = 0.75;

const table = (header: string[], ...rows: (string | number)[][]): string => markdownTable(header, rows);
const fixed = (value: number): string => value.toFixed(4);
const measures = ({ precision, recall, f1 }: Scores): number[] => [precision, recall, f1];
const triple = (values: readonly number[]): string => values.map((value) => value.toFixed(3)).join(' / ');
const settingOf = ({ metric, tieRule, delta }: Record<keyof PaperChoices, unknown>): string =>
  `\`${metric}\`, \`${tieRule}\`, δ ${delta}`;

const model = loadModel('paper');
const lexicon = await openDictionary('lexicon');
const { documents, gold } = await testSet('bc2gn');

const tagging = scoreTagger(model.tagger, (await bc2gmSentences('test')).map(markedSentence), lexicon);

const normalizer = new Normalizer(model, lexicon);
const found = new Map(
  documents.map((document) => [document.id, new Set(normalizer.normalize(document).genes.map(({ geneId }) => geneId))]),
);
const shipped = scoreGenes(gold, found);
const interval = bootstrapIntervals(gold, found).f1.map(fixed).join(' to ');

const training = await taggedTraining(model.tagger, lexicon);
const test = documents.map((document) => ({
  document,
  genes: gold.get(document.id) ?? new Set<string>(),
  marksFamilies: false,
  fold: 0,
}));
const swept = sweep(training, lexicon, {
  metrics: PAPER_METRICS,
  tieRules: TIE_RULES,
  deltas: [...new Set(PUBLISHED.map(({ delta }) => delta))],
  test: tagAll(test, model.tagger, lexicon),
});
const rows = PUBLISHED.map((theirs) => ({
  theirs,
  ours: swept.find((row) => settingOf(row) === settingOf(theirs)) as SweepRow,
}));

const sections: Record<string, string> = {
  results: table(
    ['What', 'Test set', 'Precision', 'Recall', 'F', "The paper's F"],
    ['Tagger', 'BC2GM', ...measures(tagging).map(fixed), 0.8658],
    [
      `The \`paper\` model: ${settingOf(model.settings.matching)}`,
      'BioCreative II GN',
      ...measures(shipped)
        .map(fixed)
        .with(2, `${fixed(shipped.f1)} (95% interval ${interval})`),
      0.7505,
    ],
  ),
  table: table(
    ['Metric', 'Ties', 'δ', 'Step 2, ours', 'Step 2, paper', 'Step 3, ours', 'Step 3, paper'],
    ...rows.map(({ ours, theirs }) => [
      ...[ours.metric, ours.tieRule, ours.delta],
      ...[measures(ours.step2), theirs.step2, measures(ours.step3), theirs.step3].map(triple),
    ]),
  ),
};

if (WRITES_DOCS) {
  const crossValidated = crossValidate(training, lexicon);
  const best = PAPER_METRICS.map((metric) => bestRow(crossValidated.filter((row) => row.metric === metric)));
  sections.choice = table(
    ["Each metric's best setting", 'Step 2', 'Step 3'],
    ...best.map((row) => [settingOf(row), triple(measures(row.step2)), triple(measures(row.step3))]),
  );
  const { sweepReport } = await import('../src/report/sweep.js');
  const { screenshotReport } = await import('./screenshot.js');
  await screenshotReport(sweepReport(crossValidated), bundledPath('docs/images/sweep.png'));
}

await publish('docs/paper.md', sections);

const failures = [
  tagging.f1 < TAGGER_TARGET && `the tagger's F is under ${TAGGER_TARGET}`,
  shipped.f1 < MODEL_TARGET && `the paper model's F is under ${MODEL_TARGET}`,
  ...rows.map(
    ({ ours }) =>
      ours.step3.precision <= ours.step2.precision && `the filter does not raise precision for ${settingOf(ours)}`,
  ),
].filter(Boolean);
for (const failure of failures) console.error(`FAILED: ${failure}`);
if (failures.length > 0) process.exitCode = 1;
