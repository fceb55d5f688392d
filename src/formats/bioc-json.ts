import { InputError } from '../errors.js';
import { readBioc, type BiocAnnotation, type BiocDocument, type BiocPassage, type Infons } from './bioc.js';
import type { Input } from './input.js';
import { isJsonObject, parseJsonObject, scalarText, splitJson, type JsonObject } from './json-split.js';
import type { Entry } from './reader.js';
import type { Line } from './split.js';

/** A collection, a list of them, PubTator3's wrapping, or a document to a line. */
export function read(input: Input, warn: (message: string) => void): AsyncGenerator<Entry> {
  return readBioc(input, splitJson(input), toDocument, warn);
}

function toDocument({ text }: Line): BiocDocument {
  const object = parseJsonObject(text);
  if (!Array.isArray(object.passages)) throw new InputError('the BioC document has no "passages"');
  const infons = infonsOf(object);
  if (scalarText(object.pmid)) infons['article-id_pmid'] = scalarText(object.pmid);
  return { id: scalarText(object.id), infons, passages: listOf(object, 'passages').map(toPassage) };
}

function toPassage(object: JsonObject): BiocPassage {
  if (typeof (object.text ?? '') !== 'string') throw new InputError('the "text" of a passage must be a string');
  return {
    infons: infonsOf(object),
    offset: Number(scalarText(object.offset)),
    text: scalarText(object.text),
    sentences: listOf(object, 'sentences').map(toPassage),
    annotations: listOf(object, 'annotations').map(toAnnotation),
  };
}

function toAnnotation(object: JsonObject): BiocAnnotation {
  return {
    id: scalarText(object.id),
    infons: infonsOf(object),
    text: scalarText(object.text),
    locations: listOf(object, 'locations').map(({ offset, length }) => ({
      offset: Number(scalarText(offset)),
      length: Number(scalarText(length)),
    })),
  };
}

function listOf(object: JsonObject, key: string): JsonObject[] {
  const list = object[key] ?? [];
  if (!Array.isArray(list) || !list.every(isJsonObject)) throw new InputError(`"${key}" must be a list of objects`);
  return list;
}

function infonsOf({ infons }: JsonObject): Infons {
  return Object.fromEntries(
    Object.entries(isJsonObject(infons) ? infons : {}).map(([key, value]) => [key, scalarText(value)]),
  );
}
