/** Runs inside a report: draws its charts and filters its tables. */
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import { type Axis, type BarChart, type ChartSpec, GREY, type LineChart, type Point } from '../chart.js';

/** After Okabe and Ito, whose colours stay apart for colour-blind readers. */
const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#1b2733', '#8c6d31', '#6a3d9a'];

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale);
Chart.register(LineElement, PointElement, ScatterController, Tooltip);
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Chart.defaults.color = '#4d5b69';
Chart.defaults.borderColor = '#e6eaee';
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.plugins.legend.position = 'bottom';

function colours(colour: number): { borderColor: string; backgroundColor: string } {
  const shade = colour === GREY ? '#b3bcc6' : PALETTE[colour % PALETTE.length];
  return { borderColor: shade, backgroundColor: shade };
}

function scale({ title, min, max }: Axis): object {
  return { min, max, title: { display: true, text: title } };
}

function drawLines(canvas: HTMLCanvasElement, { x, y, series }: LineChart): void {
  const datasets = series.map(({ name, points, colour, dashed, dots }) => ({
    label: name,
    data: points,
    ...colours(colour),
    ...(dashed && { backgroundColor: '#fff', borderDash: [5, 4] }),
    showLine: true,
    clip: false as const,
    borderWidth: dashed ? 1.5 : 2,
    pointRadius: !dots ? 0 : points.length === 1 ? 5 : 2.5,
  }));
  new Chart(canvas, {
    type: 'scatter',
    data: { datasets },
    options: {
      scales: { x: { ...scale(x), bounds: 'data' }, y: scale(y) },
      layout: { padding: 6 },
      interaction: { mode: 'nearest', intersect: false },
      plugins: {
        legend: { labels: { boxHeight: 0, boxWidth: 22 } },
        tooltip: { callbacks: { afterLabel: ({ raw }) => (raw as Point).note ?? '' } },
      },
    },
  });
}

function drawBars(canvas: HTMLCanvasElement, { x, labels, series }: BarChart): void {
  const datasets = series.map(({ name, values, colour }) => ({ label: name, data: values, ...colours(colour) }));
  new Chart(canvas, {
    type: 'bar',
    data: { labels, datasets },
    options: {
      indexAxis: 'y',
      datasets: { bar: { maxBarThickness: 24 } },
      scales: {
        x: { ...scale(x), stacked: true, ticks: { precision: 0 } },
        y: { stacked: true, grid: { display: false }, ticks: { autoSkip: false } },
      },
      plugins: { legend: { labels: { boxWidth: 12 } } },
    },
  });
}

for (const canvas of document.querySelectorAll('canvas')) {
  const spec = JSON.parse(canvas.dataset.chart ?? '') as ChartSpec;
  if (spec.kind === 'line') drawLines(canvas, spec);
  else drawBars(canvas, spec);
}

for (const filter of document.querySelectorAll('input')) {
  const rows = [...(filter.closest('section')?.querySelector('tbody')?.rows ?? [])];
  filter.addEventListener('input', () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
  });
}
