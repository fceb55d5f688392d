import type { LineChart, Series } from './chart.js';
import { charts, type Column, figures, reportPage, table } from './layout.js';

type Measures = Record<'precision' | 'recall' | 'f1', number>;

export interface SweepReportRow {
  metric: string;
  tieRule: string;
  delta: number;
  step2: Measures;
  step3: Measures;
}

const STEPS = [
  ['step2', 'Step 2'],
  ['step3', 'Step 3'],
] as const;
const MEASURES = [
  ['precision', 'precision'],
  ['recall', 'recall'],
  ['f1', 'F'],
] as const;

const settingOf = ({ metric, tieRule }: SweepReportRow): string => `${metric}, ties: ${tieRule}`;

/** Every chart gets the same scale, so that settings can be compared by eye. */
function sweepChart(setting: string, rows: readonly SweepReportRow[]): LineChart {
  const values = rows.flatMap((row) => STEPS.flatMap(([step]) => MEASURES.map(([measure]) => row[step][measure])));
  const own = rows.filter((row) => settingOf(row) === setting).sort((a, b) => a.delta - b.delta);
  const series = MEASURES.flatMap(([measure, measureName], colour) =>
    STEPS.map(([step, stepName]): Series => ({
      name: `${stepName} ${measureName}`,
      points: own.map((row) => ({ x: row.delta, y: row[step][measure] })),
      colour,
      dashed: step === 'step2',
      dots: true,
    })),
  );
  const min = Math.floor(10 * values.reduce((a, b) => Math.min(a, b), 0.9)) / 10;
  return { kind: 'line', title: setting, x: { title: 'δ' }, y: { title: 'Score', min, max: 1 }, series };
}

/** Precision, recall and F against δ: a chart for each metric and tie rule. */
export function sweepReport(rows: readonly SweepReportRow[]): string {
  const best = STEPS.flatMap(([step, name]) =>
    rows
      .toSorted((a, b) => b[step].f1 - a[step].f1)
      .slice(0, 1)
      .map((row): [string, string, string] => [
        `Best F, ${name}`,
        row[step].f1.toFixed(4),
        `${settingOf(row)}, δ=${row.delta}`,
      ]),
  );
  const columns: Column<SweepReportRow>[] = [
    { title: 'Metric', cell: (row) => row.metric },
    { title: 'Ties', cell: (row) => row.tieRule },
    { title: 'δ', numeric: true, cell: (row) => row.delta },
    ...STEPS.flatMap(([step, stepName]) =>
      MEASURES.map(([measure, measureName]) => ({
        title: `${stepName} ${measureName}`,
        numeric: true,
        cell: (row: SweepReportRow) => row[step][measure].toFixed(4),
      })),
    ),
  ];
  return reportPage(
    'Sweep of the match threshold δ',
    'Step 2 (dashed) keeps every mention whose best match scores δ or more. Step 3 (solid) adds the filter.',
    [
      figures(best),
      charts([...new Set(rows.map(settingOf))].map((setting) => sweepChart(setting, rows))),
      table('Settings', columns, rows),
    ],
  );
}
