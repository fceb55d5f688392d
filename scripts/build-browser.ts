import { mkdir, readFile } from 'node:fs/promises';
import { build, type Plugin } from 'esbuild';
import writeFileAtomic from 'write-file-atomic';
import { bundledPath } from '../src/bundled.js';

/** Each entry, with the licences of the libraries that end up in it. */
const ENTRIES: Record<string, string[]> = {
  'src/report/browser/report.ts': ['chart.js/LICENSE.md', '@kurkle/color/LICENSE'],
  'src/report/browser/report.css': [],
  'src/server/browser/page.tsx': ['preact/LICENSE', 'csv-stringify/LICENSE'],
  'src/server/browser/page.css': [],
  'src/server/browser/index.html': [],
  'src/server/browser/icon.svg': [],
};

/** The page shares the command's writers, but none of their functions that need Node. */
const dropNodeImports: Plugin = {
  name: 'drop-node-imports',
  setup: (builder) => builder.onResolve({ filter: /^node:/ }, () => ({ external: true, sideEffects: false })),
};

async function notice(licence: string): Promise<string> {
  const text = await readFile(bundledPath(`node_modules/${licence}`), 'utf8');
  return `/*! ${licence}\n\n${text.trim()}\n*/`;
}

/** Writes the page, and the script and styles of the reports, to `dist/browser`. */
export async function buildBrowser(): Promise<void> {
  const outdir = bundledPath('dist/browser');
  await mkdir(outdir, { recursive: true });
  for (const [entry, licences] of Object.entries(ENTRIES)) {
    const { outputFiles } = await build({
      entryPoints: [bundledPath(entry)],
      outdir,
      bundle: true,
      minify: true,
      target: 'es2022',
      jsx: 'automatic',
      jsxImportSource: 'preact',
      loader: { '.html': 'copy', '.svg': 'copy' },
      alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
      absWorkingDir: bundledPath(''),
      plugins: [dropNodeImports],
      banner: { js: (await Promise.all(licences.map(notice))).join('\n') },
      write: false,
    });
    for (const { path, text } of outputFiles) await writeFileAtomic(path, text, { fsync: false });
  }
}
