/** What one record may hold. A long full-text article has about 200,000 characters in 1 MB of XML, 20 levels deep. */
export const LIMITS = { recordBytes: 32 * 2 ** 20, textLength: 5_000_000, nesting: 200 } as const;

export const TOO_DEEP = `nested more than ${LIMITS.nesting} levels deep, which is the limit`;
export const TOO_LARGE = `the record is larger than the limit of ${LIMITS.recordBytes / 2 ** 20} MB`;
