import { launchChromium } from './chromium.js';

/** Saves the charts of a report, without its text and tables, as a picture for the docs. */
export async function screenshotReport(html: string, pngPath: string): Promise<void> {
  const browser = await launchChromium();
  try {
    // The report's own policy would refuse the added style.
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, bypassCSP: true });
    await page.setContent(html);
    await page.locator('.charts').screenshot({ path: pngPath, style: ':root { background: #fff; }' });
  } finally {
    await browser.close();
  }
}
