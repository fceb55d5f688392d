// Installs the package outside the checkout, as users do, and runs it with the node and npm that are on PATH.
// `pack` takes the working tree and `git` the last commit. Name one to leave out the other.
import assert from 'node:assert/strict';
import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { abstracts } from '../src/batch/test-samples.js';
import { bundledPath } from '../src/bundled.js';
import { run, scratchFolder } from './command.js';

const LIMIT_MB = 60;
const CONSUMER = `
import { isDeletion, load, readDocuments, type Result } from 'genepin';

const genepin = await load();
const result: Result = genepin.normalize('Mutations of the human TP53 gene.');
if (result.genes[0]?.symbol !== 'TP53') throw new Error('TP53 was not found');
// @ts-expect-error -- the types are no mere "any"
export const mistake = (): unknown => genepin.normalize('p53', { threshold: 'high' });

for await (const record of genepin.stream(readDocuments('in.xml'), { workers: 2, onWarning: console.error })) {
  if (!isDeletion(record)) console.log(JSON.stringify(record));
}
`;

const root = bundledPath('');
const scratch = scratchFolder();
const SOURCES: Record<string, () => string> = {
  pack() {
    run(['npm', 'pack', '--pack-destination', scratch], { cwd: root });
    return join(scratch, readdirSync(scratch).filter((name) => name.endsWith('.tgz'))[0]);
  },
  git: () => `git+${pathToFileURL(root).href}`,
};

function megabytesOnDisk(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.reduce((sum, name) => sum + lstatSync(join(folder, name)).blocks * 512, 0) / 1e6;
}

function check(name: string): void {
  assert.ok(name in SOURCES, `"${name}" is neither pack nor git`);
  const source = SOURCES[name]();
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  process.chdir(cwd);
  writeFileSync('package.json', '{ "private": true, "type": "module" }');
  run(['npm', 'install', '--no-audit', '--no-fund', source]);
  const size = megabytesOnDisk('node_modules');

  const command = join(cwd, 'node_modules/.bin/genepin');
  run([command, '--help']);
  const example = run([command, 'normalize', 'node_modules/genepin/examples/abstracts.xml', '--model', 'paper']);
  assert.match(example.out, /"symbol":"PTEN"/);
  writeFileSync('in.xml', abstracts(1500));
  // A worker that cannot start is only a warning, so silence is part of the check.
  assert.equal(run([command, 'normalize', 'in.xml', '--workers', '2', '--quiet', '-o', 'out.jsonl']).err, '');
  assert.match(run([command, 'aggregate', 'out.jsonl']).out, /\tTP53\t215\t/);

  writeFileSync('consumer.ts', CONSUMER);
  const types = ['--typeRoots', bundledPath('node_modules/@types'), '--types', 'node'];
  const tsc = bundledPath('node_modules/typescript/bin/tsc');
  run(['node', tsc, 'consumer.ts', '--strict', '--module', 'nodenext', '--target', 'es2022', ...types]);
  const library = run(['node', 'consumer.js']);
  assert.equal(library.err, '');
  assert.ok(library.out === readFileSync('out.jsonl', 'utf8'), 'the library and the command disagree');

  const version = run(['node', '--version']).out.trim();
  console.log(`${name}: command, library and types work on Node ${version}; the install takes ${size.toFixed(1)} MB.`);
  assert.ok(size < LIMIT_MB, `the install is over ${LIMIT_MB} MB`);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) check(name);
