import { type LineChart, type Point, unitAxis } from './chart.js';
import { charts, reportPage } from './layout.js';

interface CurvePoint {
  recall: number;
  precision: number;
  threshold?: number;
}

export interface CurvePanel {
  title: string;
  curves: { name: string; points: readonly CurvePoint[] }[];
}

const MOST_POINTS = 1000;

/** Evenly spaced, with the first and the last. */
function thinned<Item>(items: readonly Item[]): Item[] {
  const step = Math.ceil(items.length / MOST_POINTS);
  return items.filter((_, i) => i % step === 0 || i === items.length - 1);
}

export function curvePoint({ recall, precision, threshold }: CurvePoint): Point {
  const note = threshold === undefined ? undefined : `threshold ${threshold}`;
  return { x: Number(recall.toFixed(4)), y: Number(precision.toFixed(4)), note };
}

export function precisionRecallChart({ title, curves }: CurvePanel): LineChart {
  const series = curves.map(({ name, points }, colour) => ({
    name,
    colour,
    points: thinned(points).map(curvePoint),
    dots: points.length === 1,
  }));
  return { kind: 'line', title, x: unitAxis('Recall'), y: { title: 'Precision', max: 1 }, series };
}

/** Precision-recall curves, a chart for each panel. */
export function curvesReport(title: string, panels: readonly CurvePanel[]): string {
  return reportPage(title, 'Precision against recall, as the cut moves down each ranking.', [
    charts(panels.map(precisionRecallChart)),
  ]);
}
