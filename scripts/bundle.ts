import { mkdir, readdir, readFile } from 'node:fs/promises';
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

/** The licence of every package that has code in the bundle. */
async function notices(inputs: string[]): Promise<string> {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const sections = [...packages].sort().map(async (folder) => {
    const licence = (await readdir(bundledPath(folder))).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} is bundled but has no licence file`);
    const text = await readFile(bundledPath(`${folder}/${licence}`), 'utf8');
    return `== ${folder.replace(/.*node_modules\//, '')} ==\n\n${text.trim()}\n`;
  });
  return ['The files in this folder hold code from these packages.\n', ...(await Promise.all(sections))].join('\n');
}

/** Writes all the code that ships. Returns the files for Node, which lie flat in `dist` as `bundledPath` expects. */
export async function bundle(): Promise<string[]> {
  const { dependencies } = JSON.parse(await readFile(bundledPath('package.json'), 'utf8')) as { dependencies: object };
  const { outputFiles, metafile } = await build({
    absWorkingDir: bundledPath(''),
    entryPoints: ENTRIES,
    outdir: DIST,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Bundling turns constants into variables, which V8 must load at each use. This writes their values in.
    minifySyntax: true,
    // What is not a dependency gets bundled: of natural, hono and zod, users need under 1 MB of 90.
    external: Object.keys(dependencies),
    metafile: true,
    write: false,
  });
  const files = new Map(outputFiles.map(({ path, text }) => [path, text]));
  files.set(join(DIST, 'NOTICES.txt'), await notices(Object.keys(metafile.inputs)));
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
