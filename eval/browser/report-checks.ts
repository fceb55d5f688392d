import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { bundledPath } from '../../src/bundled.js';
import { curvesReport } from '../../src/report/curves.js';
import { sweepReport } from '../../src/report/sweep.js';
import { type BrowserCheck, genepin, LAPTOP, MARKUP, PHONE, scratchFile } from './check.js';

/** For each chart, how many of its pixels have the palette's first colour, which axes and grids never have. */
const COUNT_DRAWN_PIXELS = `[...document.querySelectorAll('canvas')].map((canvas) => {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, Math.floor(canvas.height * 0.75));
  return data.filter((red, i) => i % 4 === 0 && red < 30 && data[i + 2] > 150).length;
})`;

/** The examples' results, and wrong genes whose symbol, text and document are markup. */
function resultsFile(): string {
  const results = genepin('normalize', bundledPath('examples/abstracts.xml'));
  const genes = Array.from({ length: 25 }, (_, i) => ({
    geneId: `${i + 1}`,
    symbol: i ? `G${i}` : MARKUP,
    confidence: 0.3 + i / 60,
  }));
  const mentions = [{ start: 0, end: 1, text: MARKUP, geneId: '1', confidence: 0.9, accepted: true }];
  const wrong = {
    ...(JSON.parse(results.split('\n')[0]) as object),
    id: MARKUP,
    pmid: undefined,
    genes,
    rejectedGenes: [],
    mentions,
  };
  return scratchFile('report.jsonl', `${results}${JSON.stringify(wrong)}\n`);
}

function commandReport(...args: string[]): string {
  const path = scratchFile('report.html');
  genepin(...args, '--report', path);
  return path;
}

function sweepFile(): string {
  const measures = (precision: number, recall: number): Record<'precision' | 'recall' | 'f1', number> => ({
    precision,
    recall,
    f1: (2 * precision * recall) / (precision + recall),
  });
  const rows = ['tfidf', 'jaro', MARKUP].flatMap((metric) =>
    [0.5, 0.7, 0.8, 0.9, 1].map((delta) => ({
      ...{ metric, tieRule: 'discard', delta },
      step2: measures(0.2 + delta / 2, 1 - delta / 3),
      step3: measures(0.7 + delta / 10, 0.75 - delta / 10),
    })),
  );
  return scratchFile('sweep.html', sweepReport(rows));
}

function curvesFile(): string {
  const curves = [2, 4, 8].map((power) => ({
    name: `Power ${power}`,
    points: Array.from({ length: 5001 }, (_, i) => ({ recall: i / 5000, precision: 1 - (i / 5000) ** power / 2 })),
  }));
  const panels = ['Abstracts', 'Corpus'].map((title) => ({ title, curves }));
  return scratchFile('curves.html', curvesReport(MARKUP, panels));
}

async function filterRanking(page: Page): Promise<void> {
  await page.getByRole('searchbox').fill('tp53');
  assert.deepEqual(await page.locator('tbody tr:visible td:nth-child(2)').allInnerTexts(), ['TP53']);
  await page.getByRole('searchbox').clear();
}

const REPORTS = [
  {
    name: 'score',
    charts: 2,
    make: () => commandReport('score', resultsFile(), '--gold', bundledPath('examples/gold.genelist')),
  },
  { name: 'aggregate', charts: 1, make: () => commandReport('aggregate', resultsFile()), use: filterRanking },
  { name: 'sweep', charts: 3, make: sweepFile },
  { name: 'curves', charts: 2, make: curvesFile },
];

export const REPORT_CHECKS: BrowserCheck[] = REPORTS.flatMap(({ name, charts, make, use }) =>
  [LAPTOP, PHONE].map((viewport) => ({
    name: `the ${name} report at ${viewport.width} px`,
    viewport,
    async steps(page: Page) {
      const requests: string[] = [];
      page.on('request', (request) => requests.push(request.url()));
      const { href } = pathToFileURL(make());
      await page.goto(href);
      const drawn = await page.evaluate<number[]>(COUNT_DRAWN_PIXELS);
      assert.equal(drawn.filter((pixels) => pixels > 50).length, charts);
      assert.ok((await page.locator('main').innerText()).includes(MARKUP));
      assert.equal(await page.locator('.injected, u').count(), 0);
      await use?.(page);
      assert.deepEqual(requests, [href]);
    },
  })),
);
