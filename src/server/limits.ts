export const MB = 2 ** 20;

/** What one request may hold. The command line has none of these limits. */
export const REQUEST_LIMITS = {
  jsonBytes: 16 * MB,
  fileBytes: 64 * MB,
  /** Room for one of PubMed's own files. */
  unpackedBytes: 512 * MB,
  fileRecords: 50_000,
  fileCharacters: 64_000_000,
  batchDocuments: 1000,
  lookupNames: 1000,
  /** An explanation takes some 10 kB for each mention. */
  explainedMentions: 5000,
} as const;
