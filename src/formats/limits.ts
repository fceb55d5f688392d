/** What one record may hold. A long full-text article has about 100,000 characters in 1 MB of XML, 20 levels deep. */
export const LIMITS = {
  recordBytes: 16 * 2 ** 20,
  textLength: 2_000_000,
  nesting: 200,
  /** Room for the result of the longest text, even if it is all genes. */
  resultBytes: 256 * 2 ** 20,
} as const;

export const TOO_DEEP = `nested more than ${LIMITS.nesting} levels deep, which is the limit`;

export function tooLarge(limit: number): string {
  return `the record is larger than the limit of ${limit / 2 ** 20} MB`;
}
