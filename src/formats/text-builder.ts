import type { Span } from '../text/span.js';
import type { Document, Passage } from './document.js';
import { checkLength } from './reader.js';

export type DocumentText = Pick<Document, 'text' | 'passages' | 'labels' | 'superscripts'>;

const LINE_BREAK = /[\n-\r\u0085\u2028\u2029]/;
const LINE_BREAKS = new RegExp(LINE_BREAK, 'g');
const WHITE_SPACE = /[\s\u0085]{2,}|[^\S ]|\u0085/g;

/** Replaces each line break by a space, so that offsets stay as they are. */
export function blankLineBreaks(text: string): string {
  return text.replace(LINE_BREAKS, ' ');
}

/** Puts a document's text together: passages joined by one space, each trimmed, and a line break as one space. */
export class TextBuilder {
  private text = '';
  /** White space that is written only if more text follows. */
  private gap = '';
  private separated = false;
  /** Spans that start with the next text. */
  private unstarted: Span[] = [];
  private readonly passages: Passage[] = [];
  private readonly labels: Span[] = [];
  private readonly superscripts: Span[] = [];

  get length(): number {
    return this.text.length;
  }

  add(raw: string): void {
    const piece = LINE_BREAK.test(raw) ? raw.replace(WHITE_SPACE, (run) => (LINE_BREAK.test(run) ? ' ' : run)) : raw;
    const started = piece.trimStart();
    const core = started.trimEnd();
    if (started !== piece && this.gap === '') this.gap = piece.slice(0, piece.length - started.length);
    if (core === '') return;
    if (this.text !== '') this.text += this.separated ? ' ' : this.gap;
    for (const span of this.unstarted) span.start = this.text.length;
    this.unstarted = [];
    this.text += core;
    this.gap = started.slice(core.length);
    this.separated = false;
    checkLength(this.text.length);
  }

  /** Makes sure of exactly one space before the next text. */
  separate(): void {
    this.separated = true;
  }

  /** What `write` adds becomes a passage, unless it is nothing. */
  passage(type: string, write: () => void): void {
    this.separate();
    const span = this.spanOf(write);
    if (span) this.passages.push({ type, ...span });
  }

  label(label: string): void {
    this.separate();
    const span = this.spanOf(() => this.add(label.endsWith(':') ? label : `${label}:`));
    if (span) this.labels.push(span);
    this.separate();
  }

  superscript(write: () => void): void {
    const span = this.spanOf(write);
    if (!span) return;
    while ((this.superscripts.at(-1)?.start ?? -1) >= span.start) this.superscripts.pop();
    this.superscripts.push(span);
  }

  build(): DocumentText {
    const built: DocumentText = { text: this.text, passages: this.passages };
    if (this.labels.length > 0) built.labels = this.labels;
    if (this.superscripts.length > 0) built.superscripts = this.superscripts;
    return built;
  }

  private spanOf(write: () => void): Span | undefined {
    const span = { start: -1, end: -1 };
    this.unstarted.push(span);
    write();
    span.end = this.text.length;
    if (span.start >= 0) return span;
    this.unstarted.pop();
    return undefined;
  }
}
