import { InputError } from '../errors.js';
import type { Deletion, Document } from './document.js';
import { errorAt, quoted, type Input } from './input.js';
import { LIMITS } from './limits.js';

/** A record, or why it was skipped. */
export type Entry = Document | Deletion | InputError;

/** What each format's module exports as `read`. It throws where the rest of the file cannot be read. */
export type Reader = (input: Input, warn: (message: string) => void) => AsyncIterable<Entry>;

/** Builds one record. An InputError that names only the cause becomes an entry with file and line. */
export function entryAt<Built extends Entry | Entry[]>(
  input: Input,
  line: number,
  build: () => Built,
): Built | InputError {
  try {
    const built = build();
    if ('text' in built) checkLength(built.text.length);
    return built;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return errorAt(input.name, line, error.message);
  }
}

export function checkLength(length: number): void {
  if (length <= LIMITS.textLength) return;
  throw new InputError(`the text is longer than the limit of ${LIMITS.textLength.toLocaleString('en')} characters`);
}

/** An ID without what people and spreadsheets put around it: `PMID: 123`, a PubMed link, `123.0`, `1,234,567`, `'-x`. */
export function cleanId(id: string): string {
  const trimmed = id.trim();
  if (/^\d{1,2}([,.\s])\d{3}\1\d{3}$/.test(trimmed)) return trimmed.replace(/\D/g, '');
  const number =
    /^(?:(?:pmid|pubmed)[\s:_-]*|https?:\/\/[\w.]*ncbi\.nlm\.nih\.gov\/(?:pubmed\/)?|')?(\d+)(?:\.0+|\/)?$/i;
  return number.exec(trimmed)?.[1] ?? trimmed.replace(/^'(?=[=+@-])/, '');
}

/** Whether a cell is empty, or says so as R, pandas, Scopus or a spreadsheet does. */
export function isMissing(cell: string): boolean {
  return /^(?:|-|n\/?a|nan|null|none|#N\/A|#[A-Z/0]+[!?]|\[No abstract available\])$/i.test(cell);
}

/** Whether a spreadsheet has turned an ID into the like of `1.23E+07`. */
export function isRounded(id: string): boolean {
  return /^\d[.,]\d+E\+\d+$/i.test(id);
}

export function parsePmid(value: string): string {
  const pmid = cleanId(value);
  if (!/^\d+$/.test(pmid)) throw new InputError(`${quoted(value)} is not a PMID`);
  return pmid;
}

/** PubTator and BioC give PMIDs as their IDs, without saying so. */
export function identify(id: string): Pick<Document, 'id' | 'pmid'> {
  return /^[1-9]\d{0,8}$/.test(id) ? { id, pmid: id } : { id };
}
