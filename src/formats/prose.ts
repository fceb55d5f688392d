import { decodeHTMLStrict } from 'entities/decode';
import { byPosition, type Span } from '../text/span.js';
import type { Document, Passage } from './document.js';
import { checkLength } from './reader.js';
import { blankLineBreaks, TextBuilder, type DocumentText } from './text-builder.js';

const CAPITALS_AND_COLON = /(?<=^|[.?!)\]] {1,2})[A-Z][A-Z ,/&()-]{2,60}:(?= )/g;
const LABEL_WORD =
  /\b(?:AIM|ANALYSIS|BACKGROUND|CASE|CONCLUSION|CONTEXT|DATA|DESIGN|DISCUSSION|EVIDENCE|FINDING|FUNDING|HYPOTHESIS|IMPLICATION|IMPORTANCE|INTERPRETATION|INTERVENTION|INTRODUCTION|LIMITATION|MATERIAL|MEASURE|MEASUREMENT|METHOD|METHODOLOGY|MOTIVATION|OBJECTIVE|OUTCOME|PARTICIPANT|PATIENT|PURPOSE|RATIONALE|REGISTRATION|RELEVANCE|RESULT|SETTING|SIGNIFICANCE|STUDY|SUBJECT|SUMMARY|UNLABELLED)S?\b/;

/** The formatting that reference managers and search services leave in titles and abstracts. */
const FORMATTING =
  /<\/?(?:jats:)?(?:(i|b|u|em|strong|italic|bold|sc|span|sub|sup|inf)|p|br|div|sec|title|h[1-6])(?: [\w:-]{1,30}=[^<>]{0,200})? ?\/?>/gi;
const RAISED = /<(?:jats:)?sup>([^<>]{1,200})<\/(?:jats:)?sup>/i;
const BLANK_LINE = /(?:\r\n|\n|\r(?!\n))[^\S\r\n]*[\r\n]\s*/g;

/** Labels such as `METHODS:` in formats that do not mark them. A gene's symbol before a colon is none. */
function findLabels(text: string, passages: Span[]): Span[] {
  return passages.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(CAPITALS_AND_COLON)]
      .filter(([label]) => LABEL_WORD.test(label))
      .map(({ index, 0: label }) => ({ start: start + index, end: start + index + label.length })),
  );
}

/** Adds the section labels that the text shows. */
export function withLabels(built: DocumentText): DocumentText {
  const labels = findLabels(built.text, built.passages ?? []);
  return labels.length > 0 ? { ...built, labels } : built;
}

export function withoutFormatting(text: string): string {
  return text.replace(FORMATTING, (_tag, inline?: string) => (inline ? '' : '\n'));
}

/** Joins typed or exported passages into a document's text, without their HTML formatting. */
export function joinPassages(passages: [type: string, text: string][]): DocumentText {
  const builder = new TextBuilder();
  for (const [type, text] of passages) {
    checkLength(text.length);
    builder.passage(type, () => {
      text.split(RAISED).forEach((piece, index) => {
        if (index % 2 === 1) builder.superscript(() => builder.add(decodeHTMLStrict(piece)));
        else builder.add(decodeHTMLStrict(withoutFormatting(piece)));
      });
    });
  }
  return withLabels(builder.build());
}

/** The stretches between blank lines. Of several, the first is the title. */
export function findParagraphs(text: string): Passage[] {
  const spans: Span[] = [];
  let from = 0;
  const endAt = (end: number): void => {
    const started = text.slice(from, end).trimStart();
    const start = end - started.length;
    if (started !== '') spans.push({ start, end: start + started.trimEnd().length });
  };
  for (const blank of text.matchAll(BLANK_LINE)) {
    endAt(blank.index);
    from = blank.index + blank[0].length;
  }
  endAt(text.length);
  const bodyType = spans.length > 2 ? 'paragraph' : 'abstract';
  return spans.map((span, index) => ({ type: index === 0 && spans.length > 1 ? 'title' : bodyType, ...span }));
}

/** A document whose offsets are those of `text` itself. Formatting tags stay in place, and are never tagged. */
export function documentFromText(text: string, id = 'text'): Document {
  checkLength(text.length);
  const passages = findParagraphs(text);
  const document: Document = { id, text: blankLineBreaks(text), passages };
  const tags = [...text.matchAll(FORMATTING)].map(({ index, 0: tag }) => ({ start: index, end: index + tag.length }));
  const labels = [...findLabels(document.text, passages), ...tags].sort(byPosition);
  return labels.length > 0 ? { ...document, labels } : document;
}
