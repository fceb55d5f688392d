/** The parts of a report. `html` escapes every value that it is given. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import { bundledPath } from '../bundled.js';
import type { ChartSpec } from './chart.js';
import { count, geneUrl } from './wording.js';

export type Markup = ReturnType<typeof html>;

export interface Column<Row> {
  title: string;
  numeric?: boolean;
  cell: (row: Row) => Markup | Markup[] | string | number | undefined;
}

/** More would make the file slow to open. */
const MOST_ROWS = 5000;
const ROWS_WORTH_A_FILTER = 20;

export function figures(items: [name: string, value: string, note?: string][]): Markup {
  const tiles = items.map(
    ([name, value, note]) =>
      html`<div>
        <dt>${name}</dt>
        <dd>${value}<small>${note}</small></dd>
      </div>`,
  );
  return html`<dl class="figures">${tiles}</dl>`;
}

export function charts(specs: ChartSpec[]): Markup {
  const panels = specs.map(
    (spec) =>
      html`<figure class="card">
        <figcaption>${spec.title}</figcaption>
        <div class="plot ${spec.kind}">
          <canvas role="img" aria-label="${spec.title}" data-chart="${JSON.stringify(spec)}"></canvas>
        </div>
      </figure>`,
  );
  return html`<div class="charts" data-count="${specs.length}">${panels}</div>`;
}

export function table<Row>(title: string, columns: Column<Row>[], rows: readonly Row[]): Markup {
  const alignment = ({ numeric }: Column<Row>): Markup | undefined => (numeric ? raw(' class="number"') : undefined);
  // prettier-ignore
  const line = (row: Row): Markup => html`<tr>${columns.map((column) => html`<td${alignment(column)}>${column.cell(row)}</td> `)}</tr>`;
  // prettier-ignore
  const header = columns.map((column) => html`<th scope="col"${alignment(column)}>${column.title}</th>`);
  const filter = html`<input type="search" placeholder="Filter" aria-label="Filter: ${title}" />`;
  const extent =
    rows.length > MOST_ROWS ? `the first ${count(MOST_ROWS)} of ${count(rows.length)}` : count(rows.length);
  const body = html`<div class="scroll" tabindex="0" role="region" aria-label="${title}">
    <table>
      <thead>
        <tr>
          ${header}
        </tr>
      </thead>
      <tbody>
        ${rows.slice(0, MOST_ROWS).map(line)}
      </tbody>
    </table>
  </div>`;
  return html`<section class="card">
    <header>
      <h2>${title} <small>${extent}</small></h2>
      ${rows.length > ROWS_WORTH_A_FILTER && filter}
    </header>
    ${rows.length > 0 ? body : html`<p class="empty">None.</p>`}
  </section>`;
}

/** IDs come from users' files, so only a number becomes a link. */
export function geneLink(geneId: string, label: string = geneId): Markup {
  return /^\d+$/.test(geneId) ? html`<a href="${geneUrl(geneId)}">${label}</a>` : html`${label}`;
}

export function documentLink(id: string): Markup {
  return /^[1-9]\d{0,8}$/.test(id) ? html`<a href="https://pubmed.ncbi.nlm.nih.gov/${id}/">${id}</a>` : html`${id}`;
}

/** A whole file, whose policy lets it load nothing and run only its own script. */
export function reportPage(title: string, summary: string, parts: Markup[]): string {
  const [script, style] = ['js', 'css'].map((type) => readFileSync(bundledPath(`dist/browser/report.${type}`), 'utf8'));
  const hash = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
  const policy = `default-src 'none'; img-src data:; script-src ${hash(script)}; style-src ${hash(style)}`;
  // prettier-ignore
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${title} · genepin</title>
<style>${raw(style)}</style>
</head>
<body>
<main>
<header><p class="brand">genepin</p><h1>${title}</h1><p class="muted">${summary}</p></header>
${parts}
</main>
<script>${raw(script)}</script>
</body>
</html>
`);
}
