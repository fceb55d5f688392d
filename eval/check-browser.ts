/**
 * Uses the page and the reports in Chromium. Needs no corpus.
 * `--picture` rewrites docs/images/page.png, and `--screenshots FOLDER` keeps a picture of each check's end.
 */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bundle } from '../scripts/bundle.js';
import { bundledPath } from '../src/bundled.js';
import { type BrowserCheck, LAPTOP } from './browser/check.js';
import { pageChecks } from './browser/page-checks.js';
import { REPORT_CHECKS } from './browser/report-checks.js';
import { launchChromium } from './chromium.js';
import { startServe } from './serve-process.js';

const { values: flags } = parseArgs({ options: { picture: { type: 'boolean' }, screenshots: { type: 'string' } } });

await bundle();
const browser = await launchChromium();
const servers = await Promise.all([startServe(), startServe('--model', 'paper')]);
const [url, paperUrl] = servers.map((server) => server.url);

/** In every check, a request to anywhere else, an uncaught error or a breach of the page's policy is a failure. */
async function run({ name, viewport = LAPTOP, steps }: BrowserCheck): Promise<void> {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  const isOwn = ({ protocol, origin }: URL): boolean => protocol === 'file:' || [url, paperUrl].includes(origin);
  await page.route(
    (address) => !isOwn(address),
    (route) => {
      faults.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (line) => line.text().includes('Content Security Policy') && faults.push(line.text()));
  try {
    await steps(page);
    const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
    assert.ok(Number(overflow) <= 0, `the page is ${overflow} px wider than the window`);
    assert.deepEqual(faults, []);
    console.log(`ok    ${name}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${(error as Error).stack}\n${faults.join('\n')}`);
    process.exitCode = 1;
  }
  if (flags.screenshots) await page.screenshot({ path: join(flags.screenshots, `${name.replace(/\W+/g, '-')}.png`) });
  await page.close();
}

const picture: BrowserCheck = {
  name: 'the picture for the docs',
  viewport: { width: 1280, height: 940 },
  async steps(page) {
    await page.goto(url);
    await page.getByLabel('Show rejected').check();
    await page.locator('mark', { hasText: 'p21' }).click();
    await page.locator('.headline', { hasText: 'p21' }).waitFor();
    await page.screenshot({ path: bundledPath('docs/images/page.png') });
  },
};

try {
  for (const check of [...pageChecks(url, paperUrl), ...REPORT_CHECKS, ...(flags.picture ? [picture] : [])]) {
    await run(check);
  }
} finally {
  await browser.close();
  for (const server of servers) server.stop();
}
