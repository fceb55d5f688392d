/** The server's API. Results come back with string indices for offsets, as the library has them. */
import type { Aggregation } from '../../evidence/aggregate.js';
import { fromCodePoints, mapOffsets } from '../../formats/offsets.js';
import type { Result } from '../../formats/result.js';
import type { Explanation } from '../../pipeline/explanation.js';
import { MB, REQUEST_LIMITS } from '../limits.js';
import type { DocumentsResponse, Health } from '../schemas.js';
import type { PageDocument } from './corpus.js';

async function call<Reply>(path: string, body?: BodyInit, signal?: AbortSignal): Promise<Reply> {
  const response = await fetch(`api/${path}`, { method: body === undefined ? 'GET' : 'POST', body, signal }).catch(() =>
    Promise.reject(new Error('The server does not answer. Is genepin serve still running?')),
  );
  const reply: unknown = await response.json();
  if (!response.ok) throw new Error((reply as { error: string }).error);
  return reply as Reply;
}

export function fetchHealth(): Promise<Health> {
  return call('health');
}

export async function readFile(file: File, signal: AbortSignal): Promise<DocumentsResponse> {
  const limit = REQUEST_LIMITS.fileBytes;
  if (file.size > limit) {
    throw new Error(`${file.name}: is larger than the limit of ${limit / MB} MB; gzip it, or use genepin normalize`);
  }
  const content = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(`${file.name}: cannot be read; is it a folder?`)));
  return call(`documents?name=${encodeURIComponent(file.name)}`, content, signal);
}

export async function normalize(
  documents: PageDocument[],
  keepNonhuman: boolean,
  signal: AbortSignal,
): Promise<Result[]> {
  const body = JSON.stringify({ documents, keepNonhuman });
  const { results } = await call<{ results: Result[] }>('normalize/batch', body, signal);
  return results.map((result, i) => ({
    ...result,
    mentions: mapOffsets(result.mentions, fromCodePoints(documents[i].text)),
  }));
}

export function explain(document: PageDocument, keepNonhuman: boolean, signal: AbortSignal): Promise<Explanation> {
  return call('explain', JSON.stringify({ ...document, keepNonhuman }), signal);
}

export async function aggregate(jsonl: Blob, signal: AbortSignal): Promise<Aggregation> {
  const packed = await new Response(jsonl.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  return call('aggregate', packed, signal);
}
