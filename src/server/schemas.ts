/** The shapes of requests and responses, for checking the former and for the OpenAPI description of both. */
import { z } from 'zod';
import type { Aggregation } from '../evidence/aggregate.js';
import { CLASS_PRIORS, CORPUS_METHODS } from '../evidence/corpus-methods.js';
import { POSITIVES_PRIORS } from '../evidence/mixture.js';
import type { Deletion } from '../formats/document.js';
import { INPUT_FORMATS } from '../formats/read.js';
import { type Mention, REJECTION_REASONS, type Result } from '../formats/result.js';
import type { NameKind } from '../dictionary/gene-record.js';
import type { Explanation } from '../pipeline/explanation.js';
import { type LookupResult, MAX_LOOKUP_LENGTH } from '../pipeline/lookup.js';
import { REQUEST_LIMITS } from './limits.js';

const offset = z.int().min(0);
const probability = z.number().min(0).max(1);
const span = z.strictObject({ start: offset, end: offset });

const THRESHOLD = "Accept genes from this confidence, in place of the server's rule";
const KEEP_NONHUMAN = 'Count a gene of another species as the human gene of that name';
const WITH_TEXT = 'Add the text to each result';

const document = z.strictObject({
  text: z.string().meta({ examples: ['In human cells, p53 induces p21.'] }),
  id: z.string().min(1).max(1000).optional().describe('The result\'s ID: the PMID or "text" unless given'),
  pmid: z.string().regex(/^\d+$/, 'must be a PMID').optional(),
  version: offset.optional(),
  passages: z
    .array(span.extend({ type: z.string() }))
    .optional()
    .describe('Title, abstract and so on, in order. Without them, blank lines part the text and labels are found'),
  labels: z.array(span).optional().describe('Section labels, which are never tagged'),
  superscripts: z.array(span).optional(),
});
export type SentDocument = z.infer<typeof document>;

const options = {
  threshold: probability.optional().describe(THRESHOLD),
  keepNonhuman: z.boolean().optional().describe(KEEP_NONHUMAN),
};
const withText = z.boolean().optional().describe(WITH_TEXT);
const name = z.string().min(1).max(MAX_LOOKUP_LENGTH);

export const explainRequest = document.extend(options);
export const normalizeRequest = explainRequest.extend({ withText });
export const batchRequest = z.strictObject({
  documents: z.array(document).max(REQUEST_LIMITS.batchDocuments),
  ...options,
  withText,
});
export const lookupRequest = z.strictObject({ names: z.array(name).min(1).max(REQUEST_LIMITS.lookupNames) });
export const lookupQuery = z.strictObject({ name });

const fileName = z.string().min(1).max(255).optional().describe("The file's name, for messages and a plain text's ID");
export const documentsQuery = z.strictObject({
  name: fileName,
  inputFormat: z.enum(INPUT_FORMATS).optional().describe('Told from the content unless given'),
});
export const fileQuery = documentsQuery.extend({
  threshold: z.string().trim().min(1).transform(Number).pipe(probability).optional().describe(THRESHOLD),
  keepNonhuman: z.stringbool().optional().describe(KEEP_NONHUMAN),
  withText: z.stringbool().optional().describe(WITH_TEXT),
});
export const aggregateQuery = z.strictObject({
  name: fileName,
  method: z.enum(CORPUS_METHODS).optional(),
  classPrior: z.enum(CLASS_PRIORS).optional(),
  positives: z.enum(POSITIVES_PRIORS).optional(),
});

/** These two are described by the JSON Schema that the package ships. */
export const result = z.custom<Result>().meta({ $ref: '#/components/schemas/result' });
const deletion = z.custom<Deletion>().meta({ $ref: '#/components/schemas/deletion' });

const notices = {
  problems: z.array(z.string()).describe('Why each skipped record could not be read'),
  warnings: z.array(z.string()),
};
export const batchResponse = z.object({ results: z.array(result) });
export const fileResponse = z.object({ results: z.array(z.union([result, deletion])), ...notices });
export const documentsResponse = z.object({
  documents: z.array(z.union([document.required({ id: true }), deletion])),
  ...notices,
});
export type DocumentsResponse = z.infer<typeof documentsResponse>;

const gene = { geneId: z.string(), symbol: z.string() };
const fullName = z.string();
const nameKind = z.custom<NameKind>().meta({ type: 'string' });

export const lookupResult = z.object({
  name: z.string(),
  status: z.enum(['unique', 'ambiguous', 'date', 'near', 'blocked', 'unknown']),
  candidates: z.array(
    z.object({
      ...gene,
      fullName,
      matchedName: z.string(),
      kind: nameKind,
      match: z.enum(['exact', 'id', 'date', 'near']),
      score: z.number(),
    }),
  ),
}) satisfies z.ZodType<LookupResult>;
export const lookupResponse = z.object({ results: z.array(lookupResult) });

const matchedGene = z.object({ ...gene, fullName, name: z.string(), nameKind, score: z.number() });
const judgement = z.object({
  probability,
  baseLogOdds: z.number(),
  reasons: z.array(z.object({ feature: z.string(), says: z.string(), value: z.number(), logOdds: z.number() })),
});
const mention = span.extend({
  text: z.string(),
  geneId: z.string().nullable(),
  confidence: probability,
  accepted: z.boolean(),
  reason: z.enum(REJECTION_REASONS).optional(),
}) satisfies z.ZodType<Mention>;

export const explanation = z.object({
  schema: z.literal(1),
  result: result as z.ZodType<Explanation['result']>,
  threshold: probability.nullable(),
  mentions: z.array(
    mention.extend({
      symbol: z.string().nullable(),
      readAs: z.string(),
      tagger: z.object({ gene: z.number(), family: z.number() }),
      topTen: z.array(matchedGene),
      candidates: z.array(matchedGene.extend({ route: z.string(), probability })),
      tie: z.object({ symbols: z.array(z.string()), settledBy: z.enum(['filter', 'substring']).nullable() }).optional(),
      abbreviation: z.object({ shortForm: z.string(), longForm: z.string(), fitsGene: z.boolean() }).optional(),
      added: z.boolean(),
      filter: judgement.optional(),
      species: judgement.optional(),
    }),
  ),
  genes: z.array(
    z.object({
      ...gene,
      fullName,
      confidence: probability,
      accepted: z.boolean(),
      evidence: z.array(
        z.object({ text: z.string(), mentions: offset, instances: z.number(), confidence: probability }),
      ),
      prior: judgement,
      evidenceLogOdds: z.number(),
    }),
  ),
}) satisfies z.ZodType<Explanation>;

export const aggregation = z.object({
  schema: z.literal(1),
  model: z.string().nullable(),
  dictionaries: z.array(z.string()),
  method: z.enum(CORPUS_METHODS),
  records: offset,
  abstracts: offset,
  genes: z.array(
    z.object({
      ...gene,
      abstracts: offset,
      acceptedAbstracts: offset,
      confidence: z.number(),
      logOdds: z.number().nullable(),
      expectedAbstracts: z.number(),
      commonestMentions: z.array(z.object({ text: z.string(), abstracts: offset })),
      bestAbstracts: z.array(z.object({ id: z.string(), confidence: probability })),
    }),
  ),
}) satisfies z.ZodType<Aggregation>;

export const health = z.object({
  status: z.literal('ok'),
  version: z.string(),
  model: z.string(),
  dictionary: z.string(),
  threshold: probability.nullable().describe('null where a gene is accepted with any accepted mention'),
  keepNonhuman: z.boolean(),
  limits: z.record(z.string(), z.number()),
});
export type Health = z.infer<typeof health>;

export const failure = z.object({ error: z.string().describe('The cause, in one line') });
