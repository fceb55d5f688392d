import { InputError } from '../errors.js';
import { DOCUMENT_COLUMNS, findColumns } from './columns.js';
import type { Deletion, Document } from './document.js';
import { documentFromFields } from './fields.js';
import type { Input } from './input.js';
import { parseJsonObject, scalarText, splitJson, type JsonObject } from './json-split.js';
import { entryAt, parsePmid, type Entry } from './reader.js';
import { splitLines } from './split.js';
import { cellsByColumn } from './table.js';

/** A JSON object for each document: one to a line, or in an array. */
export async function* read(input: Input): AsyncGenerator<Entry> {
  const spansLines = /^\s*(?:\[|\{[ \t]*[\r\n])/.test(input.head);
  let position = 0;
  for await (const lines of spansLines ? splitJson(input) : splitLines(input)) {
    for (const { text, line } of lines) {
      if (text.trim() === '') continue;
      position++;
      yield entryAt(input, line, () => toRecord(parseJsonObject(text), position));
    }
  }
}

function toRecord(object: JsonObject, position: number): Document | Deletion {
  const values = Object.values(object);
  const columns = findColumns(Object.keys(object), DOCUMENT_COLUMNS);
  const fields = cellsByColumn(values.map(fieldText), DOCUMENT_COLUMNS, columns);
  if (object.deleted === true) {
    const pmid = parsePmid(fields.pmid || fields.id);
    return { id: pmid, pmid, deleted: true };
  }
  const texts = [columns.title, columns.abstract, columns.text].flatMap((column) =>
    column === undefined ? [] : [values[column]],
  );
  if (texts.length === 0) {
    const advice = 'genes' in object ? 'it is a result, which aggregate and score read' : 'give it one of them';
    throw new InputError(`the object has no "title", "abstract" or "text"; ${advice}`);
  }
  if (!texts.flat().every((text) => text === null || typeof text === 'string')) {
    throw new InputError('"title", "abstract" and "text" must be strings');
  }
  const document = documentFromFields(fields, position);
  const { version } = object;
  return document.pmid && typeof version === 'number' && Number.isSafeInteger(version) && version > 0
    ? { ...document, version }
    : document;
}

/** An abstract may come as a list of sections. */
function fieldText(value: unknown): string {
  return Array.isArray(value) ? value.map(scalarText).join(' ') : scalarText(value);
}
