import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import writeFileAtomic from 'write-file-atomic';
import { bundledPath } from '../src/bundled.js';
import { buildBrowser } from './build-browser.js';

const ENTRIES = {
  genepin: 'src/cli/main.ts',
  index: 'src/index.ts',
  worker: 'src/batch/worker.ts',
  'server-worker': 'src/server/worker.ts',
};

const DIST = bundledPath('dist');

async function notices(): Promise<string> {
  const licence = await readFile(bundledPath('node_modules/natural/LICENSE.txt'), 'utf8');
  return `The Porter stemmer in this folder is from natural (https://github.com/NaturalNode/natural).\n\n${licence}`;
}

/** Writes all the code that ships. Returns the files for Node, which lie flat in `dist` as `bundledPath` expects. */
export async function bundle(): Promise<string[]> {
  const { dependencies } = JSON.parse(await readFile(bundledPath('package.json'), 'utf8')) as { dependencies: object };
  const { outputFiles } = await build({
    absWorkingDir: bundledPath(''),
    entryPoints: ENTRIES,
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // What is not a dependency gets bundled: that is natural's one module, which spares users the other 77 MB.
    external: Object.keys(dependencies),
    write: false,
  });
  const files = new Map(outputFiles.map(({ path, text }) => [path, text]));
  files.set(join(DIST, 'NOTICES.txt'), await notices());
  // Files are replaced one by one, so that a command that starts meanwhile finds them whole.
  await mkdir(DIST, { recursive: true });
  await Promise.all(
    [...files].map(([path, text]) =>
      writeFileAtomic(path, text, { mode: text.startsWith('#!') ? 0o755 : 0o644, fsync: false }),
    ),
  );
  await buildBrowser();
  return [...files.keys()];
}
