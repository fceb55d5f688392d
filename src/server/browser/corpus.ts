/** The documents on the page, and their results. */
import { type Deletion, isDeletion } from '../../formats/document.js';
import type { Result } from '../../formats/result.js';
import { createWriter } from '../../formats/write.js';
import type { SentDocument } from '../schemas.js';

export type PageDocument = SentDocument & { id: string };

export interface Entry {
  document: PageDocument;
  result: Result;
}

export interface Corpus {
  /** The file's name, or none for pasted text. */
  name?: string;
  /** In the order of the input, which decides what a deletion removes. */
  records: (Entry | Deletion)[];
  entries: Entry[];
  notices: string[];
  keepNonhuman: boolean;
}

/** What `normalize --threshold` gives: a threshold moves genes between the two lists, and changes nothing else. */
export function atThreshold(result: Result, threshold: number | undefined): Result {
  if (threshold === undefined) return result;
  const all = [...result.genes, ...result.rejectedGenes].sort((a, b) => b.confidence - a.confidence);
  return {
    ...result,
    genes: all.filter(({ confidence }) => confidence >= threshold),
    rejectedGenes: all.filter(({ confidence }) => confidence < threshold),
  };
}

export function resultsFile({ records }: Corpus, format: 'tsv' | 'jsonl', threshold: number | undefined): Blob {
  const writer = createWriter(format);
  const lines = records.map((record) =>
    isDeletion(record)
      ? writer.deletion(record)
      : writer.record(record.document, atThreshold(record.result, threshold)),
  );
  return new Blob([writer.header, ...lines]);
}
