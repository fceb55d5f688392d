import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { Dictionary } from './dictionary.js';
import { downloadDictionary, type DownloadOptions, type DownloadProgress } from './download.js';
import { GENE_INFO, HGNC, REFERENCE, SampleFolder } from './sources/test-samples.js';

const folder = new SampleFolder();
const reference = folder.write('reference', REFERENCE);
const server = createServer(({ url, socket }, response) => {
  if (url === '/genes') response.end(gzipSync(GENE_INFO));
  else if (url === '/hgnc') response.end(HGNC);
  else if (url === '/moved') response.writeHead(302, { location: '/hgnc' }).end();
  else if (url === '/login') response.end('<html><body>Please sign in</body></html>');
  else if (url === '/cut') response.writeHead(200, { 'content-length': 9999 }).write(HGNC, () => socket.destroy());
  else if (url === '/huge') response.writeHead(200, { 'content-length': 1e9 }).write(HGNC);
  else if (url === '/stalled') response.write(HGNC);
  else if (url === '/down') socket.destroy();
  else response.writeHead(404).end();
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
afterAll(() => {
  server.close().closeAllConnections();
  folder.remove();
});

const download = (hgnc: string, options: Partial<DownloadOptions> = {}) =>
  downloadDictionary({ geneInfo: `${origin}/genes`, hgnc }, { reference, timeoutSeconds: 20, ...options });

test('builds a dictionary of both files, with progress', async () => {
  const progress: DownloadProgress[] = [];
  const bytes = await download(`${origin}/moved`, { onProgress: (step) => progress.push(step) });
  const { genes } = Dictionary.open(bytes, 'downloaded').contents();
  expect(genes.map(({ symbol }) => symbol)).toEqual(['MT-CO1', 'SEPTIN2', 'TP53', 'MIR21']);
  expect(progress.at(-1)).toEqual({ file: 'hgnc_complete_set.txt', bytes: HGNC.length, total: HGNC.length });
});

test.each([
  ['/missing', 'the server answered 404'],
  ['/login', `${origin}/login: not a dictionary source`],
  ['/cut', 'cannot download'],
  ['/down', 'check the connection'],
  ['/huge', 'limit of 200 MB'],
])('fails clearly on %s', async (path, message) => {
  await expect(download(origin + path)).rejects.toThrow(message);
});

test('gives up on a silent server', async () => {
  await expect(download(`${origin}/stalled`, { timeoutSeconds: 0.3 })).rejects.toThrow('no answer in 0.3 s');
});

test('refuses what is no web address', async () => {
  await expect(download('hgnc.txt')).rejects.toThrow('no http or https address');
});
