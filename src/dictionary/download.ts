import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, UsageError } from '../errors.js';
import { buildDictionary, type BuildOptions } from './build.js';

export const PUBLISHERS = {
  geneInfo: 'https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz',
  hgnc: 'https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt',
};
const MAX_DOWNLOAD_BYTES = 200e6;

export interface DownloadProgress {
  file: string;
  bytes: number;
  /** Absent when the server does not say. */
  total?: number;
}

export interface DownloadOptions extends BuildOptions {
  /** How long a server may stay silent. */
  timeoutSeconds: number;
  onProgress?: (progress: DownloadProgress) => void;
}

async function download(url: string, file: string, { timeoutSeconds, onProgress }: DownloadOptions): Promise<Buffer> {
  const abort = new AbortController();
  const silence = setTimeout(() => abort.abort(new Error(`no answer in ${timeoutSeconds} s`)), timeoutSeconds * 1000);
  try {
    const response = await fetch(url, { signal: abort.signal });
    if (!response.ok) throw new InputError(`${url}: the server answered ${response.status} ${response.statusText}`);
    const { headers } = response;
    const total = (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined;
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      silence.refresh();
      chunks.push(chunk);
      bytes += chunk.length;
      if (Math.max(bytes, total ?? 0) > MAX_DOWNLOAD_BYTES) {
        throw new InputError(`${url}: larger than the limit of ${MAX_DOWNLOAD_BYTES / 1e6} MB`);
      }
      onProgress?.({ file, bytes, total });
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new InputError(
      `cannot download ${url} (${message || code}); check the connection, or get the file another way and use "genepin dict build"`,
      { cause: error },
    );
  } finally {
    clearTimeout(silence);
    abort.abort();
  }
}

/** The bytes of a dictionary built from the gene_info and HGNC files at `urls`. */
export async function downloadDictionary(urls: typeof PUBLISHERS, options: DownloadOptions): Promise<Uint8Array> {
  const files = { 'Homo_sapiens.gene_info': urls.geneInfo, 'hgnc_complete_set.txt': urls.hgnc };
  const odd = Object.values(urls).find((url) => !URL.canParse(url) || !/^https?:/i.test(url));
  if (odd !== undefined)
    throw new UsageError(`"${odd}" is no http or https address; give files to "genepin dict build"`);
  const folder = await mkdtemp(join(tmpdir(), 'genepin-'));
  const downloads = Object.entries(files).map(([file, url]) => ({ file, url, path: join(folder, file) }));
  try {
    for (const { file, url, path } of downloads) await writeFile(path, await download(url, file, options));
    return await buildDictionary(
      downloads.map(({ path }) => path),
      options,
    );
  } catch (error) {
    // The user knows the address, and the temporary file is about to go.
    if (error instanceof InputError) {
      for (const { path, url } of downloads) error.message = error.message.replace(path, () => url);
    }
    throw error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
