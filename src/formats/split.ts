import { errorAt, type Input } from './input.js';
import { LIMITS, tooLarge } from './limits.js';

/** What a scanner found in a block: the whole items, and the bytes and lines that they took. */
export interface Scanned<Item> {
  items: Item[];
  bytes: number;
  lines: number;
}

/** `line` is that of the block's start. What the scanner leaves comes again at the start of the next block. */
export type Scanner<Item> = (block: Buffer, line: number, atEnd: boolean) => Scanned<Item>;

export interface Line {
  text: string;
  line: number;
}

const SMALL_REST = 256 * 1024;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Cuts a stream into items, a batch at a time. If the stream fails, the whole items before the fault come first. */
export async function* splitInput<Item>(
  input: Input,
  scan: Scanner<Item>,
  limit: number = LIMITS.recordBytes,
): AsyncGenerator<Item[]> {
  let pending: Buffer[] = [];
  let size = 0;
  let rest = 0;
  let line = 1;
  const scanPending = (atEnd: boolean): Item[] => {
    const block = pending.length === 1 ? pending[0] : Buffer.concat(pending);
    const scanned = scan(block, line, atEnd);
    size = rest = block.length - scanned.bytes;
    pending = rest > 0 ? [block.subarray(scanned.bytes)] : [];
    line += scanned.lines;
    return scanned.items;
  };
  try {
    for await (const chunk of input.chunks) {
      pending.push(chunk);
      size += chunk.length;
      // A long item is scanned again only once it has doubled, which keeps the time linear.
      if (rest > SMALL_REST && size < 2 * rest && size <= limit) continue;
      yield scanPending(false);
      if (rest > limit) throw errorAt(input.name, line, tooLarge(limit));
    }
  } catch (error) {
    if (size > rest) yield scanPending(false);
    throw error;
  }
  yield scanPending(true);
}

/** The lines that are not empty, in batches, whether they end in LF, CRLF or CR. */
export function splitLines(input: Input, limit?: number): AsyncGenerator<Line[]> {
  const scan: Scanner<Line> = (block, firstLine, atEnd) => {
    // A CR at the very end may be half of a CRLF.
    const lastBreak = Math.max(block.lastIndexOf(LINE_FEED), block.subarray(0, -1).lastIndexOf(CARRIAGE_RETURN));
    const bytes = atEnd ? block.length : lastBreak + 1;
    const whole = block.toString('utf8', 0, bytes);
    const plain = whole.includes('\r') ? whole.replace(/\r\n?/g, '\n') : whole;
    const items: Line[] = [];
    let lines = 0;
    for (let start = 0; start < plain.length; start++, lines++) {
      if (plain.charCodeAt(start) === LINE_FEED) continue;
      const lineBreak = plain.indexOf('\n', start);
      const text = plain.slice(start, lineBreak < 0 ? undefined : lineBreak);
      items.push({ text, line: firstLine + lines });
      start += text.length;
    }
    return { items, bytes, lines };
  };
  return splitInput(input, scan, limit);
}

/** Groups lines into records, leaving out blank ones. `record` holds the lines gathered so far, at least one. */
export async function* splitLineRecords(
  input: Input,
  startsRecord: (text: string, record: Line[]) => boolean,
): AsyncGenerator<Line[]> {
  let record: Line[] = [];
  let size = 0;
  for await (const lines of splitLines(input)) {
    for (const line of lines) {
      if (line.text.trim() === '') continue;
      // Files that were joined end to end have byte-order marks inside.
      if (line.text.startsWith('\uFEFF')) line.text = line.text.slice(1);
      if (record.length > 0 && startsRecord(line.text, record)) {
        yield record;
        record = [];
        size = 0;
      }
      record.push(line);
      size += line.text.length + 1;
      if (size > LIMITS.recordBytes) throw errorAt(input.name, record[0].line, tooLarge(LIMITS.recordBytes));
    }
  }
  if (record.length > 0) yield record;
}

/** Gives the line of each position in `text`. Positions must not go back. */
export function lineCounter(text: string, firstLine: number): (position: number) => number {
  let line = firstLine;
  let nextBreak = text.indexOf('\n');
  return (position) => {
    for (; nextBreak >= 0 && nextBreak < position; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    return line;
  };
}
