/** A typed array of its own costs a call to the allocator, so each document's are cut from a shared block. */
const BLOCK_BYTES = 1 << 17;

let block = new ArrayBuffer(0);
let used = 0;

/** Zeros, in memory that is never handed out again. */
export function pooled<Numbers extends Int32Array | Float32Array>(
  Kind: new (buffer: ArrayBuffer, offset: number, length: number) => Numbers,
  length: number,
): Numbers {
  if (used + 4 * length > block.byteLength) {
    block = new ArrayBuffer(Math.max(BLOCK_BYTES, 4 * length));
    used = 0;
  }
  used += 4 * length;
  return new Kind(block, used - 4 * length, length);
}
