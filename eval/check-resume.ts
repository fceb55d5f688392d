// Breaks real runs in several ways, and checks that the same command then gives the bytes of an unbroken run.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { abstracts } from '../src/batch/test-samples.js';
import { GENEPIN, genepin, run, scratchFolder } from './command.js';

process.chdir(scratchFolder());
mkdirSync('in');
writeFileSync('in/a.xml.gz', gzipSync(abstracts(5)));
writeFileSync('in/b.xml.gz', gzipSync(abstracts(3000, 1000)));
writeFileSync('in/c.xml.gz', gzipSync(abstracts(5, 9000)));

const outDirArgs = (folder: string): string[] => ['normalize', 'in', '--out-dir', folder, '--gzip', '--workers', '2'];

/** Every file, hidden ones included. */
function contents(folder: string): Record<string, Buffer> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name))]));
}

async function interrupt(args: string[], partial: string, signal: NodeJS.Signals): Promise<void> {
  const child = spawn(process.execPath, [GENEPIN, ...args], { stdio: 'inherit' });
  const exit = once(child, 'exit');
  while (!statSync(partial, { throwIfNoEntry: false })?.size && child.exitCode === null) await sleep(2);
  child.kill(signal);
  assert.deepEqual(await exit, [null, signal], 'the run ended before it could be interrupted');
  assert.equal(existsSync(partial), signal === 'SIGKILL', 'only a kill may leave a partial file');
}

/** A limit on the size of files fails a write halfway, as a full disk does, and needs no rights. */
function fillDisk(args: string[]): void {
  const limited = ['sh', '-c', 'ulimit -f 4 && exec "$@"', 'sh', process.execPath, GENEPIN, ...args];
  assert.match(run(limited, { statuses: [1] }).err, /^genepin: .*too large.*\n$/);
}

const BREAKS: Record<string, (args: string[], partial: string) => void | Promise<void>> = {
  kill: (args, partial) => interrupt(args, partial, 'SIGKILL'),
  interrupt: (args, partial) => interrupt(args, partial, 'SIGINT'),
  'full-disk': fillDisk,
};

genepin([...outDirArgs('unbroken'), '--workers', '1']);
for (const [name, breakRun] of Object.entries(BREAKS)) {
  await breakRun(outDirArgs(name), join(name, '.b.jsonl.gz.partial'));
  assert.ok(!existsSync(join(name, 'b.jsonl.gz')), 'half a file has the final name');
  assert.match(genepin(outDirArgs(name)).err, /Skipped 1 finished file/);
  assert.deepEqual(contents(name), contents('unbroken'));

  mkdirSync(`${name}-o`);
  const args = ['normalize', 'in/b.xml.gz', '-o', `${name}-o/b.jsonl.gz`];
  await breakRun(args, `${name}-o/.b.jsonl.gz.partial`);
  assert.ok(!existsSync(`${name}-o/b.jsonl.gz`), 'half a file has the final name');
  genepin(args);
  assert.deepEqual(contents(`${name}-o`), { 'b.jsonl.gz': readFileSync('unbroken/b.jsonl.gz') });
  console.log(`${name}: --out-dir and -o give the same bytes after a rerun, and leave nothing else.`);
}
