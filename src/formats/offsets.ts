import type { Span } from '../text/span.js';

const SURROGATE_PAIRS = /[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export type OffsetMap = (offset: number) => number;

function countBelow(sorted: number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function pairPositions(text: string): number[] {
  return text.search(SURROGATE_PAIRS) < 0 ? [] : Array.from(text.matchAll(SURROGATE_PAIRS), (pair) => pair.index);
}

/** From string indices to the code points that files count. */
export function toCodePoints(text: string): OffsetMap {
  const pairs = pairPositions(text);
  return (index) => index - countBelow(pairs, index);
}

/** From code points to string indices. */
export function fromCodePoints(text: string): OffsetMap {
  const pairs = pairPositions(text).map((index, earlier) => index - earlier);
  return (offset) => offset + countBelow(pairs, offset);
}

/** From UTF-8 bytes to string indices. */
export function fromBytes(text: string): OffsetMap {
  const surplusBytes: number[] = [];
  for (const { index, 0: character } of text.matchAll(/\P{ASCII}/gu)) {
    const firstByte = index + surplusBytes.length;
    const surplus = Buffer.byteLength(character) - character.length;
    for (let extra = 0; extra < surplus; extra++) surplusBytes.push(firstByte + extra);
  }
  return (offset) => offset - countBelow(surplusBytes, offset);
}

export function mapOffsets<Item extends Span>(spans: Item[], map: OffsetMap): Item[] {
  return spans.map((span) => ({ ...span, start: map(span.start), end: map(span.end) }));
}
