/** Loads a server of its own on loopback: 50 connections, alone and then beside a large file. Needs no corpus. */
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import autocannon from 'autocannon';
import { bundle } from '../scripts/bundle.js';
import { madeUpCorpus } from './made-up-corpus.js';
import { startServe } from './serve-process.js';

const CONNECTIONS = 50;
const REQUESTS = 3000;
const FILE_ABSTRACTS = 25_000;
const TIME_LIMIT_SECONDS = 240;
/** A request that waited for the file would take about as long as the file. */
const MOST_SHARE_OF_FILE_TIME = 0.5;

setTimeout(() => assert.fail(`not done in ${TIME_LIMIT_SECONDS} s`), TIME_LIMIT_SECONDS * 1000).unref();
await bundle();
const { url, stop } = await startServe();

const texts = madeUpCorpus(20)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as { pmid: string; abstract: string })
  .map(({ pmid, abstract }) => JSON.stringify({ pmid, text: abstract }));
const mix: { method: 'GET' | 'POST'; path: string; body?: string }[] = [
  ...texts.map((body) => ({ method: 'POST' as const, path: '/api/normalize', body })),
  { method: 'POST', path: '/api/explain', body: JSON.stringify({ text: 'In human cells, p53 induces p21.' }) },
  { method: 'GET', path: '/api/lookup?name=p53' },
  { method: 'GET', path: '/api/health' },
];
const expected = await Promise.all(mix.map(async ({ path, ...init }) => (await fetch(url + path, init)).text()));

/** Each answer must be the one that its request gets alone. Gives the longest wait. */
async function load(title: string, amount: number): Promise<number> {
  let right = 0;
  const requests = mix.map((request, i) => ({
    ...request,
    onResponse: (status: number, body: string) => void (right += Number(status === 200 && body === expected[i])),
  }));
  const settings = { url, connections: CONNECTIONS, amount, requests, timeout: 60, bailout: 1, sampleInt: 20 };
  const { errors, latency, duration } = await autocannon(settings);
  console.log(
    `${title}: ${right} of ${amount} right, ${errors} errors, ${Math.round(amount / duration)} a second; ` +
      `median ${latency.p50} ms, 99% ${latency.p99} ms, longest ${latency.max} ms`,
  );
  assert.deepEqual({ right, errors }, { right: amount, errors: 0 });
  return latency.max;
}

try {
  await load(`${CONNECTIONS} connections`, REQUESTS);

  const body = gzipSync(madeUpCorpus(FILE_ABSTRACTS));
  const started = performance.now();
  let fileTime: number | undefined;
  const upload = fetch(`${url}/api/normalize/file`, { method: 'POST', body }).finally(() => {
    fileTime = performance.now() - started;
  });
  let longest = await load('Beside a large file', REQUESTS / 3);
  while (fileTime === undefined) {
    const sent = performance.now();
    const { path, ...init } = mix[0];
    assert.equal(await (await fetch(url + path, init)).text(), expected[0]);
    longest = Math.max(longest, performance.now() - sent);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const { results } = (await (await upload).json()) as { results: unknown[] };
  const share = longest / fileTime;
  console.log(
    `The file: ${results.length} abstracts in ${(fileTime / 1000).toFixed(1)} s; ` +
      `the longest wait of another request was ${share.toFixed(3)} of that`,
  );
  assert.equal(results.length, FILE_ABSTRACTS);
  assert.ok(share < MOST_SHARE_OF_FILE_TIME, 'small requests waited for the file');
} finally {
  stop();
}
