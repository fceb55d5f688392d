/** Checks what plain JavaScript passes to the library, so that a mistake is named where it is made. */
import { z } from 'zod';
import { UsageError } from '../errors.js';
import type { Document } from '../formats/document.js';
import { documentFromText, joinPassages } from '../formats/prose.js';
import type { Span } from '../text/span.js';

/** `name` is what the caller knows the value as, such as `normalize: options`. */
export function checked<Value>(name: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new UsageError(`${[name, ...path].join('.')}: ${message.replace(/^Invalid input: /, '')}`);
}

export const probability = z.number().min(0).max(1);
export const callback = <Listener>(): z.ZodType<Listener | undefined> =>
  z.custom<Listener>((value) => typeof value === 'function', 'expected a function').optional();

export function isIterable(value: unknown): boolean {
  return typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);
}

export const iterable = z.custom(isIterable, 'expected an array or another iterable');
export const source = z.union(
  [z.string(), z.object({ name: z.string(), content: z.custom(isIterable) })],
  'expected a path, or { name, content } with a Buffer or a stream as the content',
);

export const span = z.looseObject({ start: z.int().min(0), end: z.int().min(0) });

const identity = {
  id: z.string().optional(),
  pmid: z.string().regex(/^\d+$/).optional(),
  version: z.int().min(1).optional(),
};
const titled = z.object({ ...identity, title: z.string().optional(), abstract: z.string().optional() });
const whole = z.object({
  ...identity,
  text: z.string(),
  passages: z.array(span.extend({ type: z.string() })).optional(),
  labels: z.array(span).optional(),
  superscripts: z.array(span).optional(),
  annotations: z
    .array(span.extend({ kind: z.enum(['gene', 'family', 'other']), geneIds: z.array(z.string()) }))
    .optional(),
});

export function checkSpans(name: string, spans: readonly (Span & { text?: unknown })[], text: string): void {
  spans.forEach(({ start, end, text: claimed }, index) => {
    const place = `${name}.${index}: ${start} to ${end}`;
    if (start > end || end > text.length)
      throw new UsageError(`${place} is no span of a text of length ${text.length}`);
    if (claimed !== undefined && claimed !== text.slice(start, end)) {
      const [found, expected] = [text.slice(start, end), claimed].map((value) => JSON.stringify(value));
      throw new UsageError(`${place} is ${found}, not ${expected}; offsets are JavaScript string indices`);
    }
  });
}

export function toDocument(name: string, input: unknown): Document {
  if (typeof input === 'string') return documentFromText(input);
  const has = (key: string): boolean => typeof input === 'object' && input !== null && key in input;
  if (has('deleted')) throw new UsageError(`${name}: is a deletion, which has no text; isDeletion() tells them apart`);
  if (has('text')) {
    const given = checked(name, whole, input);
    for (const key of ['passages', 'labels', 'superscripts', 'annotations'] as const) {
      checkSpans(`${name}.${key}`, given[key] ?? [], given.text);
    }
    const id = given.id ?? given.pmid ?? 'text';
    if (given.passages) return { ...given, id };
    const { text, passages, labels } = documentFromText(given.text);
    return { ...given, id, text, passages, labels: given.labels ?? labels };
  }
  if (has('title') || has('abstract')) {
    const { title = '', abstract = '', ...given } = checked(name, titled, input);
    const built = joinPassages([
      ['title', title],
      ['abstract', abstract],
    ]);
    return { ...given, id: given.id ?? given.pmid ?? 'text', ...built };
  }
  const hint = isIterable(input) ? '; for many documents, use stream()' : '';
  throw new UsageError(`${name}: expected a string, { text } or { title, abstract }${hint}`);
}
