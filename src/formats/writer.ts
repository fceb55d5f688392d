import type { Deletion, Document } from './document.js';
import type { Result } from './result.js';

/**
 * A file is the header, the records that are not empty with the separator between them, and the footer. Rendering a
 * record depends on nothing else, so any thread can do it.
 */
export interface Writer {
  header: string;
  record(document: Document, result: Result): string;
  /** Empty in formats that have no place for one. */
  deletion(deletion: Deletion): string;
  separator: string;
  footer: string;
}

/** For a format that is nothing but its records. */
export const BARE: Omit<Writer, 'record'> = { header: '', deletion: () => '', separator: '', footer: '' };
