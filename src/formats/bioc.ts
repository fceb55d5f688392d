import { InputError } from '../errors.js';
import { byPosition } from '../text/span.js';
import { annotate, AnnotationPlacer, unplacedWarning } from './annotations.js';
import type { Annotation, Document, Passage } from './document.js';
import type { Input } from './input.js';
import { withLabels } from './prose.js';
import { checkLength, cleanId, entryAt, identify, type Entry } from './reader.js';
import { blankLineBreaks } from './text-builder.js';

// BioC's data model, which its XML and JSON share.

export type Infons = Record<string, string | undefined>;

export interface BiocAnnotation {
  id: string;
  infons: Infons;
  text: string;
  locations: { offset: number; length: number }[];
}

export interface BiocPassage {
  infons: Infons;
  offset: number;
  text: string;
  sentences: BiocPassage[];
  annotations: BiocAnnotation[];
}

export interface BiocDocument {
  id: string;
  infons: Infons;
  passages: BiocPassage[];
}

/** Far, since the annotation is known to be in its passage. */
const SEARCH_REACH = 500;
const IDENTIFIER_KEY = /^(?:identifier|ncbi ?gene(?: identifier| id)?|gene_?id|concept_?id)$/i;

/** Reads the documents of a file that is already cut into records. */
export async function* readBioc<Raw extends { line: number }>(
  input: Input,
  batches: AsyncIterable<(Raw | InputError)[]>,
  parse: (record: Raw) => BiocDocument,
  warn: (message: string) => void,
): AsyncGenerator<Entry> {
  let unplaced = 0;
  for await (const records of batches) {
    for (const record of records) {
      yield record instanceof InputError
        ? record
        : entryAt(input, record.line, () => toDocument(parse(record), () => unplaced++));
    }
  }
  if (unplaced > 0) warn(unplacedWarning(input.name, unplaced));
}

function toDocument(source: BiocDocument, onUnplaced: () => void): Document {
  if (source.id.trim() === '') throw new InputError('the BioC document has no id');
  let text = '';
  const passages: Passage[] = [];
  const annotations: Annotation[] = [];
  for (const passage of source.passages) {
    if (passage.infons.section_type === 'REF' || passage.infons.type === 'ref') continue;
    const parts = passage.text === '' ? passage.sentences : [passage];
    let start: number | undefined;
    for (const part of parts.filter((candidate) => candidate.text !== '')) {
      if (text !== '') text += ' ';
      start ??= text.length;
      const partText = blankLineBreaks(part.text);
      for (const annotation of placeAll(part, partText, text.length, onUnplaced)) annotations.push(annotation);
      text += partText;
      checkLength(text.length);
    }
    if (start === undefined) continue;
    if (passage.text === '') {
      for (const annotation of placeAll(passage, text.slice(start), start, onUnplaced)) annotations.push(annotation);
    }
    const type = passage.infons.type ?? 'paragraph';
    passages.push({ type: type === 'front' ? 'title' : type, start, end: text.length });
  }
  return { ...identity(source), ...withLabels({ text, passages }), annotations: annotations.sort(byPosition) };
}

/** In full text the ID is PMC's number, which must not pass for a PMID. */
function identity({ id, infons, passages }: BiocDocument): Pick<Document, 'id' | 'pmid'> {
  const known = { ...passages[0]?.infons, ...infons };
  const { pmid } = identify(known['article-id_pmid']?.trim() ?? '');
  if (pmid) return { id: cleanId(id), pmid };
  const isFullText = known['article-id_pmc'] !== undefined || known.type === 'front';
  return isFullText ? { id: cleanId(id) } : identify(cleanId(id));
}

function placeAll(passage: BiocPassage, text: string, shift: number, onUnplaced: () => void): Annotation[] {
  const placer = new AnnotationPlacer(text, SEARCH_REACH);
  return passage.annotations.flatMap(({ infons, locations, text: mention }) => {
    const start = (locations[0]?.offset ?? NaN) - passage.offset;
    const last = locations[locations.length - 1];
    // The text of an annotation in several pieces is not in the passage as it stands.
    const span =
      locations.length > 1
        ? placer.trust(start, last.offset + last.length - passage.offset)
        : placer.find(start, blankLineBreaks(mention));
    if (!span) {
      onUnplaced();
      return [];
    }
    const identifiers = Object.entries(infons).find(([key]) => IDENTIFIER_KEY.test(key))?.[1];
    return annotate({ start: span.start + shift, end: span.end + shift }, infons.type ?? '', identifiers ?? '');
  });
}
