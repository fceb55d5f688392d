import type { Arrays } from '../formats/container.js';

/** Many strings as one run of UTF-8, decoded only when asked for. */
export class StringTable {
  readonly bytes: Buffer;
  readonly starts: Int32Array;

  constructor({ bytes, starts }: Arrays) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.starts = starts as Int32Array;
  }

  static pack(strings: readonly string[]): Arrays {
    return {
      bytes: Buffer.from(strings.map((text) => Buffer.from(text).toString()).join('')),
      starts: runningTotals(strings.map((text) => Buffer.byteLength(text))),
    };
  }

  get length(): number {
    return this.starts.length - 1;
  }

  at(index: number): string {
    return this.bytes.toString('utf8', this.starts[index], this.starts[index + 1]);
  }

  byteLength(index: number): number {
    return this.starts[index + 1] - this.starts[index];
  }

  /** Whether the string at `index` is this ASCII text. */
  isAscii(index: number, text: string): boolean {
    if (this.byteLength(index) !== text.length) return false;
    for (let i = 0; i < text.length; i++) if (this.bytes[this.starts[index] + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  all(): string[] {
    return Array.from({ length: this.length }, (_, index) => this.at(index));
  }
}

/** Where each of several lists starts when they are laid end to end, and then where the last one ends. */
export function runningTotals(lengths: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
  return starts;
}
