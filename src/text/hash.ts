/** 32-bit FNV-1a. Stored indexes and models depend on its values. */
export const HASH_SEED = 0x811c9dc5 | 0;

export function extendHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function hashText(text: string, hash: number = HASH_SEED): number {
  for (let i = 0; i < text.length; i++) hash = extendHash(hash, text.charCodeAt(i));
  return hash;
}

/** The hash of as much of the stretch as lies within the text. */
export function hashRange(text: string, start: number, end: number, hash: number = HASH_SEED): number {
  for (let i = Math.max(0, start); i < Math.min(end, text.length); i++) hash = extendHash(hash, text.charCodeAt(i));
  return hash;
}

/** Spreads a hash over its low bits, which FNV leaves weak, before it picks a slot in a table. */
export function scramble(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}
