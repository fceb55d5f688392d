import { html } from 'hono/html';
import { calibrationBins, type JudgedConfidence } from '../evaluate/calibration.js';
import type { DescribedError, Evaluation } from '../evaluate/predictions.js';
import { precisionRecallCurve, type RankedItem } from '../evaluate/ranking.js';
import type { Intervals } from '../evaluate/scores.js';
import { GREY, type LineChart, unitAxis } from './chart.js';
import { curvePoint, precisionRecallChart } from './curves.js';
import { charts, type Column, documentLink, figures, geneLink, reportPage, table } from './layout.js';
import { count, counted } from './wording.js';

type Judged = readonly (RankedItem & JudgedConfidence)[];

const ERROR_COLUMNS: Column<DescribedError>[] = [
  { title: 'Document', cell: ({ documentId }) => documentLink(documentId) },
  { title: 'Gene ID', cell: ({ geneId }) => geneLink(geneId) },
  { title: 'Symbol', cell: ({ symbol }) => symbol },
  { title: 'Confidence', numeric: true, cell: ({ confidence }) => confidence?.toFixed(4) },
  { title: 'Written as', cell: ({ excerpt }) => excerpt },
];

function curveChart(evaluation: Evaluation, judged: Judged): LineChart {
  const points = precisionRecallCurve(judged, evaluation.tp + evaluation.fn);
  const curves = points.length > 0 ? [{ name: 'Ranked by confidence', points }] : [];
  const chart = precisionRecallChart({ title: 'Precision and recall', curves });
  const accepted = { name: 'The accepted genes', colour: 1, dots: true, points: [curvePoint(evaluation)] };
  return { ...chart, y: unitAxis('Precision'), series: [accepted, ...chart.series] };
}

function calibrationChart(judged: Judged): LineChart {
  const points = calibrationBins(judged).map((bin) => ({
    x: bin.meanConfidence,
    y: bin.positiveShare,
    note: counted(bin.count, 'gene'),
  }));
  return {
    kind: 'line',
    title: 'Calibration',
    x: unitAxis('Confidence'),
    y: unitAxis('Share that is right'),
    series: [
      { name: 'Bins of 0.1', colour: 0, dots: true, points },
      { name: 'Perfect calibration', colour: GREY, dashed: true, points: [0, 1].map((x) => ({ x, y: x })) },
    ],
  };
}

/** `judged` is empty for predictions without confidences. `sources` names the files that were compared. */
export function scoreReport(
  evaluation: Evaluation,
  judged: Judged,
  sources: { predictions: string; gold: string },
): string {
  const { tp, fp, fn, intervals, confidences, documents, errors } = evaluation;
  const measure = (title: string, name: keyof Intervals): [string, string, string] => [
    title,
    evaluation[name].toFixed(4),
    `95%: ${intervals[name].map((end) => end.toFixed(3)).join(' to ')}`,
  ];
  const tiles = [measure('Precision', 'precision'), measure('Recall', 'recall'), measure('F', 'f1')];
  if (confidences) {
    tiles.push(
      ['Average precision', confidences.averagePrecision.toFixed(4), `break-even ${confidences.breakEven.toFixed(3)}`],
      ['Calibration error', confidences.calibrationError.toFixed(4), 'confidences from 0.1'],
    );
  }
  const ofKind = (kind: DescribedError['kind']): DescribedError[] =>
    errors.filter((error) => error.kind === kind).sort((a, b) => (b.confidence ?? -1) - (a.confidence ?? -1));
  return reportPage(
    'Score against the gold labels',
    `${sources.predictions} against ${sources.gold}: ${count(tp)} right, ${count(fp)} wrong and ${count(fn)} missed, ` +
      `with ${counted(documents.gold, 'document')} in the gold.`,
    [
      figures(tiles),
      charts([curveChart(evaluation, judged), ...(confidences ? [calibrationChart(judged)] : [])]),
      confidences
        ? html``
        : html`<p class="muted">A curve and a calibration plot need confidences, which JSONL results have.</p>`,
      table('Wrong genes (false positives)', ERROR_COLUMNS, ofKind('fp')),
      table('Missed genes (false negatives)', ERROR_COLUMNS, ofKind('fn')),
    ],
  );
}
