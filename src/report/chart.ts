/** What a report says of a chart. The report's script draws it. */
export interface Point {
  x: number;
  y: number;
  /** Added to the point's tooltip. */
  note?: string;
}

export interface Series {
  name: string;
  points: Point[];
  /** A place in the palette. Series that share one are told apart by `dashed`. */
  colour: number;
  dashed?: boolean;
  /** Whether each point gets a dot. */
  dots?: boolean;
}

/** An end that is not given follows the data. */
export interface Axis {
  title: string;
  min?: number;
  max?: number;
}

export interface LineChart {
  kind: 'line';
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
}

/** Stacked horizontal bars, one for each label. */
export interface BarChart {
  kind: 'bar';
  title: string;
  x: Axis;
  labels: string[];
  series: { name: string; values: number[]; colour: number }[];
}

export type ChartSpec = LineChart | BarChart;

/** The palette's place for a reference line or a remainder. */
export const GREY = -1;

export function unitAxis(title: string): Axis {
  return { title, min: 0, max: 1 };
}
