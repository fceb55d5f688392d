// Runs the Snakemake workflow on the local executor.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { abstracts } from '../src/batch/test-samples.js';
import { bundledPath } from '../src/bundled.js';
import { pubmedSet } from '../src/formats/test-support.js';
import { genepin, run, scratchFolder } from './command.js';

const FOLDERS = ['old baseline', 'daily'];

function snakemake(settings: string[] = [], status: number = 0): string {
  const config = [`inputs=${JSON.stringify(FOLDERS)}`, ...settings];
  const command = [
    'snakemake',
    '--snakefile',
    bundledPath('workflow/Snakefile'),
    '--cores',
    '2',
    '--config',
    ...config,
  ];
  return run(command, { statuses: [status] }).err;
}

function checkRanking(): string {
  const results = genepin(['normalize', ...FOLDERS], { statuses: [0, 3] }).out;
  const ranking = readFileSync('results/genes.tsv', 'utf8');
  assert.equal(ranking, genepin(['aggregate'], { input: results }).out);
  return ranking;
}

process.chdir(scratchFolder());
for (const folder of FOLDERS) mkdirSync(folder);
writeFileSync('old baseline/n1.xml.gz', gzipSync(abstracts(2)));
writeFileSync('old baseline/n1.xml.gz.md5', 'no input');
writeFileSync('old baseline/n2 (copy).xml.gz', gzipSync(abstracts(1, 3)));
writeFileSync('daily/n1.xml.gz', gzipSync(pubmedSet('<DeleteCitation><PMID>2</PMID></DeleteCitation>')));

snakemake();
assert.match(checkRanking(), /^gene_id.*\n7157\tTP53\t2\t.*\n$/, 'the update must delete the one abstract on BRCA1');
const written = statSync('results/old baseline/n1.jsonl.gz').mtimeMs;

writeFileSync('daily/n2.xml.gz', gzipSync(abstracts(3, 11).replace('>12<', '>twelve<')));
assert.match(snakemake([], 1), /is not a PMID/);
assert.ok(!existsSync('results/daily/n2.jsonl.gz'), 'a file with an unread record counts as done');
snakemake(['allow_unread=true']);
assert.match(checkRanking(), /\tEGFR\t/);
assert.equal(statSync('results/old baseline/n1.jsonl.gz').mtimeMs, written, 'a finished job was run again');
console.log('The workflow gives the ranking that the commands give, and redoes only what is new.');
