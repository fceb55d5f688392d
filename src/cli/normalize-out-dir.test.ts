import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { abstracts } from '../batch/test-samples.js';
import { COMMAND, workspace } from './test-support.js';

const listing = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.startsWith('.genepin'))
    .sort();

test('mirrors the input, as aggregate can read it', () => {
  const { normalize, path } = workspace({ 'in/a.xml.gz': gzipSync(abstracts(2)), 'in/more/a.xml': abstracts(1, 3) });
  expect(normalize('in --out-dir out --gzip').status).toBe(0);
  expect(listing(path('out'))).toEqual(['a.jsonl.gz', 'more', 'more/a.jsonl.gz']);
  const { stdout } = spawnSync(process.execPath, [COMMAND, 'aggregate', path('out'), '--json']);
  expect(JSON.parse(stdout).abstracts).toBe(3);
});

test('skips a finished file until its input, its result or a setting changes', () => {
  const { normalize, path } = workspace({ 'a.xml': abstracts(1) });
  const redone = (options = '') => !normalize(`a.xml --out-dir out ${options}`).err.includes('Skipped 1 finished file');
  expect(redone()).toBe(true);
  expect(redone('--workers 3')).toBe(false);
  utimesSync(path('a.xml'), 1, 1);
  expect(redone()).toBe(false);

  writeFileSync(path('a.xml'), abstracts(1, 2));
  utimesSync(path('a.xml'), 1, 1);
  expect(redone()).toBe(true);
  expect(JSON.parse(readFileSync(path('out/a.jsonl'), 'utf8')).id).toBe('2');

  writeFileSync(path('out/a.jsonl'), '');
  expect(redone()).toBe(true);
  writeFileSync(path('out/.genepin/a.jsonl.stamp'), '{"vers');
  expect(redone()).toBe(true);
  expect(redone('--threshold 0')).toBe(true);
  expect(redone('--threshold 0 --model paper')).toBe(true);
  expect(redone('--threshold 0 --model paper --gzip')).toBe(true);
  expect(listing(path('out'))).toEqual(['a.jsonl.gz']);
});

test('a truncated file keeps what was read, is tried again, and does not stop the others', () => {
  const whole = gzipSync(abstracts(300));
  const { normalize, path } = workspace({
    'in/a.xml.gz': whole.subarray(0, whole.length / 2),
    'in/b.xml': abstracts(1),
  });
  const records = () => readFileSync(path('out/a.jsonl'), 'utf8').split('\n').length - 1;
  expect(normalize('in --out-dir out')).toMatchObject({ status: 3, err: expect.stringContaining('cut short') });
  expect(records()).toBeGreaterThan(50);
  const finished = statSync(path('out/b.jsonl')).ino;
  expect(normalize('in --out-dir out')).toMatchObject({ status: 3, err: expect.stringContaining('cut short') });
  writeFileSync(path('in/a.xml.gz'), whole);
  expect(normalize('in --out-dir out').status).toBe(0);
  expect(records()).toBe(300);
  expect(statSync(path('out/b.jsonl')).ino).toBe(finished);
});

test('a rerun still tells of the records that a finished file lacks, and clears what a kill left', () => {
  const { normalize, path } = workspace({ 'a.xml': abstracts(3).replace('>2<', '>two<') });
  normalize('a.xml --out-dir out');
  writeFileSync(path('out/.a.jsonl.gz.partial'), 'half');
  expect(normalize('a.xml --out-dir out')).toMatchObject({
    status: 3,
    err: expect.stringContaining('without 1 record'),
  });
  expect(listing(path('out'))).toEqual(['a.jsonl']);
});

test('results inside the input folder are not read as input', () => {
  const { normalize, path } = workspace({ 'in/a.xml': abstracts(1) });
  normalize('in --out-dir in/out');
  rmSync(path('in/out/.genepin'), { recursive: true });
  expect(normalize('in --out-dir in/out').status).toBe(0);
  expect(listing(path('in/out'))).toEqual(['a.jsonl']);
});

test.each([
  ['x/a.xml y/A.txt --out-dir out', 'x/a.xml and y/A.txt would both be written to out/A.jsonl'],
  ['x --out-dir x/', 'is also an input'],
  ['x/a.xml --out-dir x --format bioc-xml', 'x/a.xml is one of the inputs'],
])('%s is refused before any work', (args, cause) => {
  const { normalize, path } = workspace({ 'x/a.xml': abstracts(1), 'y/A.txt': 'p53' });
  expect(normalize(args)).toMatchObject({ status: 2, err: expect.stringContaining(cause) });
  expect(listing(path('.'))).toEqual(['x', 'x/a.xml', 'y', 'y/A.txt']);
});
