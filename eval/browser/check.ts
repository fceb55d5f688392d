import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { GENEPIN } from '../serve-process.js';

export interface BrowserCheck {
  name: string;
  viewport?: { width: number; height: number };
  steps(page: Page): Promise<void>;
}

export const LAPTOP = { width: 1366, height: 900 };
export const PHONE = { width: 375, height: 760 };

/** It would make an element, if anything took it for HTML. */
export const MARKUP = '</script><img class="injected" src="x"> & "<u>under</u>"';

const folder = mkdtempSync(join(tmpdir(), 'genepin-browser-'));
process.once('exit', () => rmSync(folder, { recursive: true }));

export function scratchFile(name: string, content: string | Uint8Array = ''): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function genepin(...args: string[]): string {
  return execFileSync(process.execPath, [GENEPIN, ...args], { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}
