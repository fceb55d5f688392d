import type { BiocAnnotation, BiocDocument, BiocPassage, Infons } from './bioc.js';
import type { Document, Passage } from './document.js';
import { toCodePoints } from './offsets.js';
import { geneSpans, type GeneSpan } from './reported.js';
import { RESULT_SCHEMA, type Result } from './result.js';
import { BARE, type Writer } from './writer.js';

/** The date stays empty, so that the same input gives the same bytes. */
const COLLECTION = {
  source: 'genepin',
  date: '',
  key: 'BioC.key',
  infons: { schema: String(RESULT_SCHEMA), offset_unit: 'Unicode code points' },
};

const XML_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\t': '\t' };

export const BIOC_JSON: Writer = {
  ...BARE,
  header: `${JSON.stringify(COLLECTION).slice(0, -1)},"documents":[\n`,
  record: (document, result) => JSON.stringify(withRelations(toBioc(document, result))),
  separator: ',\n',
  footer: '\n]}\n',
};

export const BIOC_XML: Writer = {
  ...BARE,
  header:
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n<collection>\n' +
    `<source>${COLLECTION.source}</source><date/><key>${COLLECTION.key}</key>${infonsXml(COLLECTION.infons)}\n`,
  record: (document, result) => documentXml(toBioc(document, result)),
  footer: '</collection>\n',
};

function toBioc(document: Document, result: Result): BiocDocument {
  const { text } = document;
  const codePoints = toCodePoints(text);
  let count = 0;
  const toAnnotation = ({ start, end, geneIds, confidences }: GeneSpan): BiocAnnotation => ({
    id: String(++count),
    infons: { type: 'Gene', identifier: geneIds.join(';'), confidence: confidences.join(';') },
    text: text.slice(start, end),
    locations: [{ offset: codePoints(start), length: codePoints(end) - codePoints(start) }],
  });
  const passages = assignSpans(document, geneSpans(result)).map(({ type, start, end, spans }): BiocPassage => ({
    infons: { type },
    offset: codePoints(start),
    text: text.slice(start, end),
    sentences: [],
    annotations: spans.map(toAnnotation),
  }));
  const infons = {
    model: result.model,
    dictionary: result.dictionary,
    ...(result.pmid && { 'article-id_pmid': result.pmid }),
  };
  return { id: result.id, infons, passages };
}

/** BioC wants a passage in every document and each annotation within one; failing that, the text is one passage. */
function assignSpans(document: Document, spans: GeneSpan[]): (Passage & { spans: GeneSpan[] })[] {
  let next = 0;
  const passages = (document.passages ?? []).map((passage) => {
    const first = next;
    while (next < spans.length && spans[next].start >= passage.start && spans[next].end <= passage.end) next++;
    return { ...passage, spans: spans.slice(first, next) };
  });
  return passages.length > 0 && next === spans.length
    ? passages
    : [{ type: 'abstract', start: 0, end: document.text.length, spans }];
}

/** Readers of BioC JSON expect every list to be there. */
function withRelations(document: BiocDocument): object {
  const passages = document.passages.map((passage) => ({ ...passage, relations: [] }));
  return { ...document, passages, annotations: [], relations: [] };
}

/** A character that XML forbids becomes a space, which keeps the offsets. */
function escapeXml(text: string): string {
  return text.replace(/[&<>\p{Cc}\uFFFE\uFFFF]/gu, (character) => XML_ESCAPES[character] ?? ' ');
}

function infonsXml(infons: Infons): string {
  return Object.entries(infons)
    .map(([key, value = '']) => `<infon key="${key}">${escapeXml(value)}</infon>`)
    .join('');
}

function documentXml({ id, infons, passages }: BiocDocument): string {
  return `<document><id>${escapeXml(id)}</id>${infonsXml(infons)}\n${passages.map(passageXml).join('')}</document>\n`;
}

function passageXml({ infons, offset, text, annotations }: BiocPassage): string {
  const content = `${infonsXml(infons)}<offset>${offset}</offset><text>${escapeXml(text)}</text>`;
  return `<passage>${content}\n${annotations.map(annotationXml).join('')}</passage>\n`;
}

function annotationXml({ id, infons, text, locations: [{ offset, length }] }: BiocAnnotation): string {
  const location = `<location offset="${offset}" length="${length}"/>`;
  return `<annotation id="${id}">${infonsXml(infons)}${location}<text>${escapeXml(text)}</text></annotation>\n`;
}
