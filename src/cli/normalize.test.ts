import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { abstracts } from '../batch/test-samples.js';
import { formatDuration } from './progress.js';
import { COMMAND, workspace } from './test-support.js';

const lines = (jsonl) =>
  jsonl
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const symbols = (jsonl) =>
  lines(jsonl)[0]
    .genes.map(({ symbol }) => symbol)
    .sort();
const SENTENCE = 'Mutations of the human TP53 and BRCA1 genes cause cancer.';

describe('results', () => {
  test('--text gives a line of JSONL, with offsets in code points, and a closing count', () => {
    const { out, err, status } = workspace().normalize(`--with-text --text "𝛼 ${SENTENCE}"`);
    expect(symbols(out)).toEqual(['BRCA1', 'TP53']);
    expect(lines(out)[0]).toMatchObject({ id: 'text', text: `𝛼 ${SENTENCE}` });
    expect(lines(out)[0].mentions).toContainEqual(expect.objectContaining({ text: 'TP53', start: 25, end: 29 }));
    expect(err).toMatch(/^Normalized 1 document with 2 genes in [\d.]+ s\.\n$/);
    expect(status).toBe(0);
  });

  test('files, folders and standard input come in the order given, deletions included', () => {
    const deletion = '<PubmedArticleSet><DeleteCitation><PMID>7</PMID></DeleteCitation></PubmedArticleSet>';
    const { normalize } = workspace({
      'in/b.xml': deletion,
      'in/a.xml.gz': gzipSync(abstracts(2)),
      'c.txt': 'No gene.',
    });
    const { out, err } = normalize('c.txt - in --quiet', { input: SENTENCE });
    expect(lines(out).map(({ id }) => id)).toEqual(['c', 'stdin', '1', '2', '7']);
    expect(lines(out)[4]).toEqual({ id: '7', pmid: '7', deleted: true });
    expect(err).toBe('');
  });

  test('--given-mentions takes only the annotated spans, and warns where there are none', () => {
    const { normalize } = workspace({
      'a.txt': `1|t|${SENTENCE}\n1|a|\n1\t23\t27\tTP53\tGene\t-\n`,
      'b.txt': SENTENCE,
    });
    const { out, err } = normalize('a.txt b.txt --given-mentions -q');
    expect(symbols(out)).toEqual(['TP53']);
    expect(err).toMatch(/^genepin: warning: b.txt: has no gene annotations.*\n$/);
  });

  test('--names and --threshold reach the pipeline', () => {
    const { normalize } = workspace({ 'names.tsv': 'action\tname\tgene_id\nblock\tBRCA1\t\n' });
    expect(symbols(normalize(`--names names.tsv --text "${SENTENCE}"`).out)).toEqual(['TP53']);
    expect(
      lines(normalize('--threshold 0 --text "Reactive oxygen species (ROS) in Sirt6 knockout mice."').out)[0]
        .rejectedGenes,
    ).toEqual([]);
  });
});

describe('-o', () => {
  test('chooses format and compression by the name, and follows a link', () => {
    const { normalize, path } = workspace({ 'a.xml': abstracts(2), 'real.tsv.gz': 'old' });
    symlinkSync('real.tsv.gz', path('link.tsv.gz'));
    expect(normalize('a.xml -o link.tsv.gz').out).toBe('');
    expect(String(gunzipSync(readFileSync(path('real.tsv.gz'))))).toMatch(/^id\tgene_id.*\n1\t7157\t.*\n2\t672\t.*\n$/);
    expect(lstatSync(path('link.tsv.gz')).isSymbolicLink()).toBe(true);
  });

  test('never overwrites an input, under any name', () => {
    const { normalize, path } = workspace({ 'a.xml': abstracts(1) });
    linkSync(path('a.xml'), path('b.xml'));
    expect(normalize('a.xml -o b.xml')).toMatchObject({ status: 2, err: expect.stringContaining('one of the inputs') });
    expect(readFileSync(path('b.xml'), 'utf8')).toBe(abstracts(1));
  });

  test('keeps the old file when the run fails', () => {
    const { normalize, path } = workspace({ 'a.pdf': '%PDF-1.4', 'out.jsonl': 'old' });
    expect(normalize('a.pdf -o out.jsonl').status).toBe(1);
    expect(readFileSync(path('out.jsonl'), 'utf8')).toBe('old');
    expect(readdirSync(path('.'))).toEqual(['a.pdf', 'out.jsonl']);
  });

  test.runIf(existsSync('/dev/full'))('says that the disk is full', () => {
    const run = workspace().normalize('--text p53 -o /dev/full');
    expect(run).toMatchObject({ status: 1, err: 'genepin: /dev/full: the disk is full\n' });
  });
});

describe('faults', () => {
  test.each([
    ['missing.xml', 1, 'missing.xml: no such file'],
    ['"p53 binds MDM2."', 1, 'a text goes after --text'],
    ['12345678', 1, 'fetches no abstracts'],
    ['"my own abstracts.xml"', 1, 'my own abstracts.xml: no such file'],
    ['a.pdf --format tsv', 1, 'is a PDF'],
    ['a.txt --model a.pdf', 1, 'not a genepin model'],
    ['a.txt -o nowhere/out.jsonl', 1, 'nowhere/out.jsonl: no such file'],
    ['a.txt --out-dir a.pdf', 1, 'is a file, not a folder'],
    ['a.txt --threshold 1.5', 2, 'from 0 to 1'],
    ['a.txt --workers 0', 2, 'whole number'],
    ['a.txt --text p53', 2, 'not both'],
    ['a.txt -o b --out-dir c', 2, 'cannot be used with'],
  ])('%s exits with %i and one line', (args, expected, cause) => {
    const { out, err, status } = workspace({ 'a.pdf': '%PDF-1.4', 'a.txt': SENTENCE }).normalize(args);
    expect([out, status]).toEqual(['', expected]);
    expect(err.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
  });

  test('a bad record or file is reported, and its neighbours are kept', () => {
    const { normalize } = workspace({ 'a.pdf': '%PDF-1.4', 'b.xml': abstracts(3).replace('>2<', '>two<') });
    const { out, err, status } = normalize('a.pdf b.xml');
    expect(lines(out).map(({ id }) => id)).toEqual(['1', '3']);
    expect(err).toMatch(
      /a.pdf: is a PDF.*\n.*b.xml, line 4: .*\n.*Could not read 1 record. Could not finish 1 file.\n$/,
    );
    expect(status).toBe(3);
  });

  test('a closed pipe ends the run quietly', async () => {
    const { path } = workspace({ 'a.xml': abstracts(3000) });
    const child = spawn(process.execPath, [COMMAND, 'normalize', path('a.xml')]);
    child.stdout.once('data', () => child.stdout.destroy());
    const [err, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect([err, status]).toEqual(['', 0]);
  });
});

describe('workers', () => {
  /** Runs `code` in each worker before it starts. */
  function withPreload(code, count) {
    const preload = `if (!require('node:worker_threads').isMainThread) { ${code} }`;
    const { normalize, path } = workspace({ 'a.xml': abstracts(count), 'preload.cjs': preload });
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(path('preload.cjs'))}` };
    return { run: normalize('a.xml --workers 3 --format bioc-json', { env }), normalize, path };
  }

  test('give the same bytes as one thread, and are started only for large input', () => {
    const mark = "require('node:fs').writeFileSync('started', '')";
    const { run, normalize, path } = withPreload(mark, 2000);
    expect(existsSync(path('started'))).toBe(true);
    expect(run.err).not.toContain('warning');
    expect(JSON.parse(run.out).documents).toHaveLength(2000);
    expect(run.out === normalize('a.xml --workers 1 --format bioc-json').out).toBe(true);
    expect(existsSync(withPreload(mark, 100).path('started'))).toBe(false);
  });

  test.each([
    ['cannot start', "throw new Error('no start')"],
    [
      'exits at its first batch',
      'const { MessagePort: { prototype: port } } = globalThis, post = port.postMessage; port.postMessage = function (m, ...rest) { if (m.taskId) process.exit(1); post.call(this, m, ...rest); }',
    ],
  ])('one that %s loses no record', (_, code) => {
    const { run } = withPreload(code, 1500);
    expect(run.err).toContain('a worker crashed');
    expect(JSON.parse(run.out).documents.map(({ id }) => Number(id))).toEqual(
      Array.from({ length: 1500 }, (_, i) => i + 1),
    );
    expect(run.status).toBe(0);
  });
});

test.each([
  [0.42, '0.4 s'],
  [42.4, '42 s'],
  [3599, '1 h 0 min'],
  [30_000, '8 h 20 min'],
])('%d seconds are shown as %s', (seconds, shown) => expect(formatDuration(seconds)).toBe(shown));
