import { InputError } from '../errors.js';
import { byPosition, type Span } from '../text/span.js';
import { annotate, AnnotationPlacer, unplacedWarning } from './annotations.js';
import type { Annotation, Document, Passage } from './document.js';
import { errorAt, quoted, type Input } from './input.js';
import { withLabels } from './prose.js';
import { checkLength, cleanId, entryAt, identify, type Entry } from './reader.js';
import { splitLineRecords, type Line } from './split.js';
import { blankLineBreaks } from './text-builder.js';

/** Short, since PubTator Central also lists annotations of full text that the file does not hold. */
const SEARCH_REACH = 20;
const TEXT_LINE = /^([^|\t]+)\|([ta])\|/i;

export async function* read(input: Input, warn: (message: string) => void): AsyncGenerator<Entry> {
  let unplaced = 0;
  const startsRecord = (text: string, record: Line[]): boolean => {
    const match = TEXT_LINE.exec(text);
    return match !== null && (match[2].toLowerCase() === 't' || !record[0].text.startsWith(`${match[1]}|`));
  };
  for await (const lines of splitLineRecords(input, startsRecord)) {
    if (TEXT_LINE.exec(lines[0].text)?.[2].toLowerCase() === 't')
      yield entryAt(input, lines[0].line, () => toDocument(lines, () => unplaced++));
    // Anything else before the first record is a heading, unless it looks like data.
    else if (lines.some(({ text }) => /[|\t]\S/.test(text)) || !/\|t\|/i.test(input.head)) {
      yield errorAt(input.name, lines[0].line, 'a PubTator record must start with ID|t|title');
    }
  }
  if (unplaced > 0) warn(unplacedWarning(input.name, unplaced));
}

function toDocument(lines: Line[], onUnplaced: () => void): Document {
  const id = cleanId(lines[0].text.slice(0, lines[0].text.indexOf('|')));
  const passages: Passage[] = [];
  const rows: string[][] = [];
  let text = '';
  for (const { text: content, line } of lines) {
    const match = TEXT_LINE.exec(content);
    if (match) {
      const isTitle = match[2].toLowerCase() === 't';
      const passage = blankLineBreaks(content.slice(match[0].length));
      if (passage === '') continue;
      if (!isTitle) text += ' ';
      passages.push({ type: isTitle ? 'title' : 'abstract', start: text.length, end: text.length + passage.length });
      text += passage;
    } else if (!content.startsWith('#') || content.includes('\t')) {
      const cells = content.trimEnd().split('\t');
      const isRelation = cells.length >= 3 && /^[A-Za-z]/.test(cells[1]);
      const isAnnotation = cells.length >= 4 && /^\d+$/.test(cells[1]) && /^\d+$/.test(cells[2]);
      if (cleanId(cells[0]) !== id || !(isRelation || isAnnotation)) {
        throw new InputError(`line ${line} is no tab-separated annotation of record ${quoted(id)}`);
      }
      if (isAnnotation) rows.push(cells);
    }
  }
  checkLength(text.length);
  return { ...identify(id), ...withLabels({ text, passages }), annotations: placeAll(text, rows, onUnplaced) };
}

function placeAll(text: string, rows: string[][], onUnplaced: () => void): Annotation[] {
  const placer = new AnnotationPlacer(text, SEARCH_REACH);
  const annotations = rows.flatMap(([, first, last, mention, type = '', identifiers = '']) => {
    const [start, end] = [Number(first), Number(last)];
    // PubTator3 may write a concept's name in place of the mention; then only the offsets tell where it is.
    const isQuoted = [[...mention].length, mention.length, Buffer.byteLength(mention)].includes(end - start);
    const stated = placer.trust(start, end);
    const span = isQuoted
      ? (placer.find(start, mention) ?? (stated && isWholeWords(text, stated) ? stated : undefined))
      : stated;
    if (!span) onUnplaced();
    return span ? annotate(span, type, identifiers) : [];
  });
  return annotations.sort(byPosition);
}

function isWholeWords(text: string, { start, end }: Span): boolean {
  return [start, end].every((edge) => !/^\w\w$/.test(text.substring(edge - 1, edge + 1)));
}
