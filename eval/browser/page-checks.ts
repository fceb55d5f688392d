import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { bundledPath } from '../../src/bundled.js';
import { madeUpCorpus } from '../made-up-corpus.js';
import { type BrowserCheck, genepin, MARKUP, PHONE, scratchFile } from './check.js';

const EXAMPLES = bundledPath('examples/abstracts.xml');
const MANY = 3000;

async function open(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.locator('mark').first().waitFor();
}

async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel('Abstract', { exact: true }).fill(text);
  await page.getByRole('button', { name: 'Find genes' }).click();
  await page.locator('.text', { hasText: text.slice(0, 20) }).waitFor();
}

async function upload(page: Page, ...paths: string[]): Promise<void> {
  await page.locator('input[type=file]').setInputFiles(paths);
}

async function download(page: Page, format: string): Promise<string> {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: `Download ${format}` }).click();
  return readFileSync(await (await started).path(), 'utf8');
}

async function slide(page: Page, threshold: string): Promise<void> {
  await page.getByLabel('Threshold').fill(threshold);
  await page.locator('output', { hasText: Number(threshold).toFixed(2) }).waitFor();
}

async function tabTo(page: Page, selector: string): Promise<void> {
  for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
    assert.ok(presses < 60, `Tab never reaches ${selector}`);
    await page.keyboard.press('Tab');
  }
}

function downloadsCheck(url: string, model: string): BrowserCheck {
  return {
    name: `downloads equal the output of normalize, with the ${model} model`,
    async steps(page) {
      await open(page, url);
      await upload(page, EXAMPLES);
      await page.getByRole('navigation').waitFor();
      const normalize = (...options: string[]): string => genepin('normalize', EXAMPLES, '--model', model, ...options);
      assert.equal(await download(page, 'JSONL'), normalize());
      await slide(page, '0.8');
      assert.equal(await download(page, 'TSV'), normalize('--threshold', '0.8', '--format', 'tsv'));
      assert.equal(await download(page, 'JSONL'), normalize('--threshold', '0.8'));
      await page.locator('.candidates').waitFor();
    },
  };
}

export function pageChecks(url: string, paperUrl: string): BrowserCheck[] {
  return [
    {
      name: 'the example, its genes and an explanation',
      async steps(page) {
        await open(page, url);
        const link = page.getByRole('table', { name: 'Genes' }).getByRole('link', { name: '5728' });
        assert.equal(await link.getAttribute('href'), 'https://www.ncbi.nlm.nih.gov/gene/5728');
        await page.locator('mark', { hasText: 'ERK1/2' }).first().click();
        await page.getByRole('button', { name: 'ERK2', exact: true }).click();
        await page.locator('.headline', { hasText: 'ERK1/2 → MAPK1' }).waitFor();
        await page.getByRole('button', { name: /Show all/ }).click();
        await page.locator('.candidates tbody tr').nth(9).waitFor();
        assert.match(await page.getByRole('complementary').innerText(), /Tagger[^]*Does it name MAPK1[^]*BECIP/);
      },
    },
    {
      name: 'the slider and rejected mentions',
      async steps(page) {
        await open(page, url);
        const rows = page.getByRole('table', { name: 'Genes' }).locator('tbody tr');
        const accepted = await rows.count();
        await slide(page, '0');
        const all = await rows.count();
        await slide(page, '1');
        assert.ok(all >= accepted && accepted > (await rows.count()));
        assert.equal(await page.locator('mark.rejected').count(), 0);
        await page.getByLabel('Show rejected').check();
        await page.locator('mark.rejected').first().waitFor();
        assert.equal(await rows.count(), all);
        await page.getByRole('button', { name: 'Reset' }).click();
        await page.locator('.genes', { hasText: `${accepted} accepted` }).waitFor();
      },
    },
    {
      name: 'markup stays text, and highlights keep their place after emoji',
      async steps(page) {
        await open(page, url);
        const text = `🧬🧬 ${MARKUP} In human patients, the BRCA1 gene is mutated.`;
        await paste(page, text);
        assert.equal(await page.locator('.text').textContent(), text);
        assert.deepEqual(await page.locator('mark').allTextContents(), ['BRCA1']);
        await page.locator('.headline', { hasText: 'BRCA1 → BRCA1' }).waitFor();
        assert.equal(await download(page, 'JSONL'), genepin('normalize', '--text', text));
        const records = [MARKUP, 'b'].map((id) => `${JSON.stringify({ id, text })}\n`);
        await upload(page, scratchFile('markup.jsonl', records.join('')));
        await page.getByRole('heading', { name: MARKUP }).waitFor();
        assert.equal(await page.locator('.injected, u').count(), 0);
      },
    },
    {
      name: 'the keyboard alone',
      async steps(page) {
        await open(page, url);
        await tabTo(page, 'textarea');
        await page.keyboard.press('ControlOrMeta+a');
        await page.keyboard.insertText('In human patients, the EGFR and KRAS genes are mutated.');
        await page.keyboard.press('Control+Enter');
        await page.locator('mark', { hasText: 'KRAS' }).waitFor();
        await tabTo(page, '#threshold');
        await page.keyboard.press('Home');
        await page.locator('output', { hasText: '0.00' }).waitFor();
        await tabTo(page, 'mark:text("KRAS")');
        await page.keyboard.press('Enter');
        await page.locator('aside:focus', { hasText: 'KRAS → KRAS' }).waitFor();
        await page.keyboard.press('Escape');
        assert.equal(await page.locator(':focus').textContent(), 'KRAS');
      },
    },
    downloadsCheck(url, 'default'),
    downloadsCheck(paperUrl, 'paper'),
    {
      name: 'a dropped file, a damaged one and a wrong one',
      async steps(page) {
        await open(page, url);
        const content = JSON.stringify(`${madeUpCorpus(2)}{"pmid": broken\n`);
        const dataTransfer = await page.evaluateHandle(
          `{ const drag = new DataTransfer(); drag.items.add(new File([${content}], 'dropped.jsonl')); drag }`,
        );
        await page.dispatchEvent('main', 'drop', { dataTransfer });
        await page.getByRole('button', { name: '2 abstracts' }).waitFor();
        assert.match(await page.locator('.warning').innerText(), /dropped\.jsonl, line 3/);
        await upload(page, scratchFile('paper.pdf', '%PDF-1.7'));
        assert.match(await page.getByRole('alert').innerText(), /paper\.pdf: is a PDF/);
        assert.equal(await page.locator('mark').count(), 0);
      },
    },
    {
      name: 'thousands of abstracts and their ranking',
      async steps(page) {
        await open(page, url);
        await upload(page, scratchFile('many.jsonl.gz', gzipSync(madeUpCorpus(MANY))));
        await page.getByRole('progressbar').waitFor();
        await page.getByLabel('Gene, PMID or words').fill(String(90_000_000 + MANY));
        await page.getByRole('button', { name: `in cohort ${MANY}.` }).click();
        await page.locator('.title', { hasText: `in cohort ${MANY}.` }).waitFor();
        assert.ok((await page.locator('body *').count()) < 1000);

        const ranking = genepin('aggregate', scratchFile('results.jsonl', await download(page, 'JSONL')));
        const symbols = ranking
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => line.split('\t')[1]);
        await page.getByRole('button', { name: 'Corpus ranking' }).click();
        await page.locator('.ranking .link').first().waitFor();
        assert.deepEqual(await page.locator('.ranking .symbol').allTextContents(), symbols);
        await page.locator('.ranking .link').first().click();
        await page.locator('.genes .symbol', { hasText: symbols[0] }).waitFor();
        await page.getByRole('button', { name: 'Next' }).click();
        await page.locator('.pager', { hasText: '9–16 of' }).waitFor();
      },
    },
    {
      name: 'an explanation on a phone',
      viewport: PHONE,
      async steps(page) {
        await open(page, url);
        const panel = page.getByRole('complementary');
        assert.equal(await panel.isVisible(), false);
        await page.locator('mark', { hasText: 'AKT1' }).click();
        await page.getByRole('button', { name: 'Close' }).click();
        await panel.waitFor({ state: 'hidden' });
        await page.locator('mark', { hasText: 'PTEN' }).first().click();
        await page.locator('.headline', { hasText: 'PTEN' }).waitFor();
      },
    },
    {
      name: 'a ranking on a phone',
      viewport: PHONE,
      async steps(page) {
        await open(page, url);
        await upload(page, EXAMPLES);
        await page.getByRole('button', { name: 'Corpus ranking' }).click();
        await page.getByRole('link', { name: 'TP53' }).waitFor();
      },
    },
  ];
}
