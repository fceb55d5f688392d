import { InputError } from '../errors.js';
import { rootElement } from './detect.js';
import { errorAt, type Input } from './input.js';
import { lineCounter, splitInput } from './split.js';

/** One record of an XML file, not yet parsed. */
export interface XmlRecord {
  name: string;
  line: number;
  bytes: Buffer;
  /** The same bytes, one character each: quick to search, and with the same offsets. */
  markup: string;
}

/** Longer than any tag that the splitter looks for. */
const TAG_BYTES = 64;
const COMMENT_BYTES = 4 * 2 ** 20;

/**
 * Cuts out the elements of the given names, which must not nest, without parsing them. One that is not opened or not
 * closed comes as an error between its neighbours. A file that stops early throws at its end.
 */
export async function* splitXml(input: Input, names: string[]): AsyncGenerator<(XmlRecord | InputError)[]> {
  const root = rootElement(input.head);
  if (!root) throw new InputError(`${input.name}: is not XML`);
  const tagNames = [...new Set([...names, root])].join('|').replaceAll('.', '\\.');
  const landmarks = new RegExp(`<(?:!--|!\\[CDATA\\[|(/?)(${tagNames})(?:\\s*/>|[\\s>]))`, 'g');
  let rootIsOpen = false;
  let cutAt: number | undefined;

  yield* splitInput<XmlRecord | InputError>(input, (block, firstLine, atEnd) => {
    const text = block.toString('latin1');
    const lineAt = lineCounter(text, firstLine);
    const items: (XmlRecord | InputError)[] = [];
    let open: { name: string; start: number } | undefined;
    const missing = new Set<string>();
    let done = 0;
    let unfinished: number | undefined;
    landmarks.lastIndex = 0;
    for (let match = landmarks.exec(text); match; match = landmarks.exec(text)) {
      const { index, 0: tag, 1: slash, 2: name } = match;
      const closer = name ? '>' : tag === '<!--' ? '-->' : ']]>';
      const closerAt = missing.has(closer) ? -1 : text.indexOf(closer, landmarks.lastIndex - (name ? 1 : 0));
      // A comment that is never closed spoils its own record, not the rest of the file.
      if (closerAt < 0 && !name && open && (atEnd || text.length - index > COMMENT_BYTES)) {
        missing.add(closer);
        continue;
      }
      if (closerAt < 0) {
        unfinished = index;
        break;
      }
      done = landmarks.lastIndex = closerAt + closer.length;
      if (!name) continue;
      if (slash && open?.name === name) {
        items.push({
          name,
          line: lineAt(open.start),
          bytes: block.subarray(open.start, done),
          markup: text.slice(open.start, done),
        });
        open = undefined;
        continue;
      }
      const isRecord = names.includes(name);
      if (open) items.push(errorAt(input.name, lineAt(open.start), `<${open.name}> is not closed`));
      else if (slash && isRecord)
        items.push(errorAt(input.name, lineAt(index), `</${name}> closes a record that was not opened`));
      const opens = !slash && text[closerAt - 1] !== '/';
      open = isRecord && opens ? { name, start: index } : undefined;
      if (!isRecord) rootIsOpen = opens;
    }
    const bytes = open?.start ?? unfinished ?? Math.max(done, text.length - TAG_BYTES);
    if (atEnd && (open || unfinished !== undefined || rootIsOpen))
      cutAt = lineAt(open?.start ?? unfinished ?? text.length);
    return { items, bytes, lines: lineAt(bytes) - firstLine };
  });
  if (cutAt !== undefined) throw errorAt(input.name, cutAt, 'the XML is cut short; download or copy the file again');
}
