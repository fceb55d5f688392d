/** Documents as requests and responses hold them, with offsets in code points. */
import type { Document } from '../formats/document.js';
import { LIMITS } from '../formats/limits.js';
import { fromCodePoints, mapOffsets, type OffsetMap, toCodePoints } from '../formats/offsets.js';
import { documentFromText } from '../formats/read.js';
import { count } from '../report/wording.js';
import { Refusal } from './refusal.js';
import type { SentDocument } from './schemas.js';

type Layout = Pick<Document, 'passages' | 'labels' | 'superscripts'>;

function mapLayout({ passages, labels, superscripts }: Layout, map: OffsetMap): Layout {
  return {
    ...(passages && { passages: mapOffsets(passages, map) }),
    ...(labels && { labels: mapOffsets(labels, map) }),
    ...(superscripts && { superscripts: mapOffsets(superscripts, map) }),
  };
}

export function toSent(document: Document): SentDocument & { id: string } {
  const { id, pmid, version, text } = document;
  return { id, pmid, version, text, passages: [], ...mapLayout(document, toCodePoints(text)) };
}

export function fromSent(sent: SentDocument): Document {
  const { text, pmid, version, id = pmid ?? 'text' } = sent;
  if (text.length > LIMITS.textLength) {
    throw new Refusal(413, `the text is longer than the limit of ${count(LIMITS.textLength)} characters`);
  }
  const layout = mapLayout(sent, fromCodePoints(text));
  for (const [field, spans] of Object.entries(layout)) {
    const earliest = (i: number): number => spans[i - 1]?.[field === 'passages' ? 'end' : 'start'] ?? 0;
    if (spans.some(({ start, end }, i) => start < earliest(i) || end < start || end > text.length)) {
      throw new Refusal(400, `${field}: must be in order and within the text`);
    }
  }
  return { ...(layout.passages ? { text } : documentFromText(text)), ...layout, id, pmid, version };
}
