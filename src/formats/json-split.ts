import { InputError } from '../errors.js';
import { errorAt, type Input } from './input.js';
import { LIMITS, TOO_DEEP } from './limits.js';
import { lineCounter, splitInput, type Line } from './split.js';

export type JsonObject = Record<string, unknown>;

const LIST_OF_DOCUMENTS = /"(?:documents|PubTator3)"\s*:\s*\[/y;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJsonObject(text: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw new InputError('is not valid JSON');
  }
  if (!isJsonObject(value)) throw new InputError('is not a JSON object');
  return value;
}

/** A string or a number as text, and anything else as nothing. */
export function scalarText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/**
 * Cuts out, unparsed, the objects that stand at the top, in arrays there, or in a collection's list of documents. So
 * a collection of any size is read a document at a time.
 */
export async function* splitJson(input: Input): AsyncGenerator<Line[]> {
  /** The brackets that are open around the documents. */
  const around: string[] = [];
  let failure: InputError | undefined;
  const batches = splitInput(input, (block, firstLine, atEnd) => {
    const text = block.toString('latin1');
    const lineAt = lineCounter(text, firstLine);
    const items: Line[] = [];
    let start = 0;
    let depth = 0;
    let at = 0;
    for (; at < text.length && !failure; at++) {
      const character = text[at];
      if (character === '"') {
        LIST_OF_DOCUMENTS.lastIndex = at;
        if (depth === 1 && LIST_OF_DOCUMENTS.test(text)) {
          around.push('{');
          depth = 0;
        }
        const end = endOfString(text, at);
        if (end < 0) break;
        at = end;
      } else if (character === '{' || character === '[') {
        if (depth > 0) depth++;
        else if (character === '[') around.push(character);
        else [start, depth] = [at, 1];
        if (around.length + depth > LIMITS.nesting) failure = errorAt(input.name, lineAt(at), TOO_DEEP);
      } else if (character === '}' || character === ']') {
        if (depth === 0) around.pop();
        else if (--depth === 0 && around.at(-1) !== '{')
          items.push({ text: block.toString('utf8', start, at + 1), line: lineAt(start) });
      }
    }
    const bytes = depth > 0 ? start : at;
    if (atEnd && (bytes < text.length || around.length > 0)) {
      failure ??= errorAt(input.name, lineAt(bytes), 'the JSON is cut short or has an unclosed bracket or quote');
    }
    return { items, bytes, lines: lineAt(bytes) - firstLine };
  });
  for await (const batch of batches) {
    yield batch;
    if (failure) throw failure;
  }
}

function endOfString(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return -1;
}
