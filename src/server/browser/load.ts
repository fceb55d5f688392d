/** From pasted text or files to a corpus, in batches so that the page can show its progress. */
import { type Deletion, isDeletion } from '../../formats/document.js';
import { counted } from '../../report/wording.js';
import { normalize, readFile } from './api.js';
import type { Corpus, Entry, PageDocument } from './corpus.js';

export type Source = string | File[];

interface Read extends Pick<Corpus, 'name' | 'notices'> {
  records: (PageDocument | Deletion)[];
}

const BATCH_DOCUMENTS = 200;
const BATCH_CHARACTERS = 400_000;

/** Of several files, one that cannot be read does not stop the others. */
async function read(source: Source, signal: AbortSignal): Promise<Read> {
  if (typeof source === 'string') return { records: [{ id: 'text', text: source }], notices: [] };
  const parts: Read[] = [];
  for (const file of source) {
    try {
      const { documents, problems, warnings } = await readFile(file, signal);
      parts.push({ records: documents, notices: [...problems, ...warnings] });
    } catch (error) {
      parts.push({ records: [], notices: [(error as Error).message] });
    }
  }
  const name = source.length === 1 ? source[0].name : counted(source.length, 'file');
  const records = parts.flatMap((part) => part.records);
  const notices = parts.flatMap((part) => part.notices);
  if (records.every(isDeletion)) throw new Error(notices[0] ?? `${name}: holds no abstracts`);
  return { name, records, notices };
}

function* batches(documents: PageDocument[]): Generator<PageDocument[]> {
  for (let start = 0, end = 0; start < documents.length; start = end) {
    const last = Math.min(documents.length, start + BATCH_DOCUMENTS);
    for (let characters = 0; end < last && characters < BATCH_CHARACTERS; end++) {
      characters += documents[end].text.length;
    }
    yield documents.slice(start, end);
  }
}

export async function loadCorpus(
  source: Source,
  keepNonhuman: boolean,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<Corpus> {
  const { name, records, notices } = await read(source, signal);
  const documents = records.filter((record): record is PageDocument => !isDeletion(record));
  const entries: Entry[] = [];
  for (const batch of batches(documents)) {
    signal.throwIfAborted();
    onProgress(entries.length, documents.length);
    const results = await normalize(batch, keepNonhuman, signal);
    entries.push(...batch.map((document, i) => ({ document, result: results[i] })));
  }
  let next = 0;
  const inOrder = records.map((record) => (isDeletion(record) ? record : entries[next++]));
  return { name, records: inOrder, entries, notices, keepNonhuman };
}
