// Measures the whole process, from gzipped XML to JSONL, against baselines of the same run. Fails if a target is missed.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { bundle } from '../scripts/bundle.js';
import { wholeNumberParser } from '../src/cli/options.js';
import { crfsuiteRate, writeGrowingInput } from './bench-inputs.js';
import { GENEPIN, run, scratchFolder } from './command.js';
import { dataPath } from './data.js';

interface Measurement {
  rate: number;
  peakMb: number;
  checksum: string;
}

type Row = [measure: string, measured: string, baseline: string, ratio: number, target: string, met: boolean];

const MOLECULAR = dataPath('benchmark/molecular-biology.xml.gz');
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))`;
const MEMORY_LIMIT_MB = 600;
const ROUNDS = 5;
const scratch = scratchFolder();

function cached<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

function timed(args: string[]): { seconds: number; out: string; err: string } {
  const began = performance.now();
  const said = run([process.execPath, ...args]);
  return { seconds: (performance.now() - began) / 1000, ...said };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function medianSeconds(args: string[]): number {
  return median(Array.from({ length: 7 }, () => timed(args).seconds));
}

async function measure(input: string, workers: number): Promise<Measurement> {
  const output = join(scratch, 'results.jsonl');
  const { seconds, out, err } = timed([
    '--import',
    REPORT_PEAK,
    GENEPIN,
    'normalize',
    input,
    '--workers',
    `${workers}`,
    '-o',
    output,
  ]);
  if (err.includes('crashed')) throw new Error(err);
  const hash = createHash('sha256');
  let records = 0;
  for await (const chunk of createReadStream(output, 'latin1') as AsyncIterable<string>) {
    hash.update(chunk);
    records += chunk.split('\n').length - 1;
  }
  return { rate: records / seconds, peakMb: (Number(out) * 1024) / 1e6, checksum: hash.digest('hex') };
}

const perSecond = (rate: number): string => `${Math.round(rate)}/s`;
const megabytes = ({ peakMb }: Measurement): string => `${Math.round(peakMb)} MB`;

/** The three take turns, since a shared machine's speed drifts by more than the margins that are judged. */
const oneThread = cached(async () => {
  const rates = { crfsuite: [] as number[], molecular: [] as number[], records: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    rates.crfsuite.push(crfsuiteRate());
    rates.molecular.push((await measure(MOLECULAR, 1)).rate);
    rates.records.push((await measure(dataPath('benchmark/full-records.xml.gz'), 1)).rate);
  }
  return { crfsuite: median(rates.crfsuite), molecular: median(rates.molecular), records: median(rates.records) };
});
const largeInput = cached(() => {
  const path = join(scratch, 'growing.xml.gz');
  writeGrowingInput(MOLECULAR, copies, path);
  return path;
});
const largeWithTwo = cached(() => measure(largeInput(), 2));

const ROWS: Record<string, () => Promise<Row>> = {
  async speed() {
    const { crfsuite: baseline, molecular: rate } = await oneThread();
    const ratio = rate / baseline;
    return [
      'molecular-biology, one worker',
      perSecond(rate),
      `CRFsuite's decoding, ${perSecond(baseline)}`,
      ratio,
      '≥ 1.3',
      ratio >= 1.3,
    ];
  },
  async records() {
    const { molecular: baseline, records: rate } = await oneThread();
    return [
      'full-records, one worker',
      perSecond(rate),
      `molecular-biology, ${perSecond(baseline)}`,
      rate / baseline,
      '≥ 1',
      rate >= baseline,
    ];
  },
  async workers() {
    const [one, two] = [await measure(largeInput(), 1), await largeWithTwo()];
    const same = one.checksum === two.checksum;
    const ratio = two.rate / one.rate;
    const measured = `${perSecond(two.rate)}, ${same ? 'the same' : 'OTHER'} bytes`;
    return [
      `Two workers, ${copies} × the input`,
      measured,
      `one worker, ${perSecond(one.rate)}`,
      ratio,
      '≥ 1.7',
      same && ratio >= 1.7,
    ];
  },
  async start() {
    const bare = medianSeconds(['--eval', '0']);
    const seconds = medianSeconds([GENEPIN, 'normalize', '--text', 'In human cells, p53 induces p21.']);
    return [
      'Start to result, --text',
      `${seconds.toFixed(2)} s`,
      `Node alone, ${bare.toFixed(3)} s`,
      seconds / bare,
      '≤ 0.5 s',
      seconds <= 0.5,
    ];
  },
  async memory() {
    const [small, large] = [await measure(MOLECULAR, 2), await largeWithTwo()];
    const ratio = large.peakMb / small.peakMb;
    const met = ratio <= 1.2 && Math.max(small.peakMb, large.peakMb) <= MEMORY_LIMIT_MB;
    return [
      `Peak memory, two workers, ${copies} × the input`,
      megabytes(large),
      `the input once, ${megabytes(small)}`,
      ratio,
      `≤ 1.2 and ≤ ${MEMORY_LIMIT_MB} MB`,
      met,
    ];
  },
};

const program = new Command('npm run bench --')
  .addArgument(new Argument('[rows...]', 'by default all').choices(Object.keys(ROWS)))
  .option('--copies <n>', 'the size of the large input', wholeNumberParser(2, 1000), 10)
  .parse();
const { copies } = program.opts<{ copies: number }>();

await bundle();
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Measure | Measured | Baseline | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |');
for (const name of program.args.length > 0 ? program.args : Object.keys(ROWS)) {
  const [label, measured, baseline, ratio, target, met] = await ROWS[name]();
  console.log(`| ${[label, measured, baseline, ratio.toFixed(2), target, met ? 'yes' : 'NO'].join(' | ')} |`);
  if (!met) process.exitCode = 1;
}
