/** The API's routes that take work. One table serves the router, the workers and the OpenAPI description. */
import type { z } from 'zod';
import { aggregate } from '../evidence/aggregate.js';
import { type Document, isDeletion } from '../formats/document.js';
import type { Result } from '../formats/result.js';
import { inCodePoints } from '../formats/write.js';
import { explain } from '../pipeline/explain.js';
import { lookupName } from '../pipeline/lookup.js';
import type { NormalizeOptions, Normalizer } from '../pipeline/normalizer.js';
import { explanationJson } from '../report/explanation-json.js';
import { count } from '../report/wording.js';
import { fromSent, toSent } from './documents.js';
import { REQUEST_LIMITS } from './limits.js';
import { Refusal } from './refusal.js';
import * as schemas from './schemas.js';
import { readUpload, type Upload, uploadedResults } from './upload.js';

/** What holds for a request that does not say otherwise. */
export type Defaults = Pick<NormalizeOptions, 'threshold' | 'keepNonhuman'>;

export interface Service {
  normalizer: Normalizer;
  defaults: Defaults;
}

export interface Route<Request extends z.ZodObject = z.ZodObject, Response extends z.ZodType = z.ZodType> {
  path: string;
  summary: string;
  /** A GET with a query, a POST of JSON, or a POST of a file with a query. */
  takes: 'query' | 'json' | 'file';
  request: Request;
  response: Response;
  run(request: z.output<Request>, service: Service, upload: Upload): z.output<Response> | Promise<z.output<Response>>;
}

function route<Request extends z.ZodObject, Response extends z.ZodType>(definition: Route<Request, Response>): Route {
  return definition;
}

function withDefaults({ threshold, keepNonhuman, withText }: NormalizeOptions, defaults: Defaults): NormalizeOptions {
  return { threshold: threshold ?? defaults.threshold, keepNonhuman: keepNonhuman ?? defaults.keepNonhuman, withText };
}

function normalize(document: Document, options: NormalizeOptions, { normalizer, defaults }: Service): Result {
  return inCodePoints(document, normalizer.normalize(document, withDefaults(options, defaults)));
}

export const ROUTES = {
  normalize: route({
    path: '/api/normalize',
    summary: 'Find the genes of one text',
    takes: 'json',
    request: schemas.normalizeRequest,
    response: schemas.result,
    run: (request, service) => normalize(fromSent(request), request, service),
  }),
  normalizeBatch: route({
    path: '/api/normalize/batch',
    summary: 'Find the genes of several texts',
    takes: 'json',
    request: schemas.batchRequest,
    response: schemas.batchResponse,
    run: (request, service) => ({
      results: request.documents.map(fromSent).map((document) => normalize(document, request, service)),
    }),
  }),
  normalizeFile: route({
    path: '/api/normalize/file',
    summary: 'Find the genes of each record of a file in any input format, gzipped or not',
    takes: 'file',
    request: schemas.fileQuery,
    response: schemas.fileResponse,
    async run(request, service, upload) {
      const { records, ...notices } = await readUpload(upload, request.inputFormat);
      const results = records.map((record) => (isDeletion(record) ? record : normalize(record, request, service)));
      return { results, ...notices };
    },
  }),
  readDocuments: route({
    path: '/api/documents',
    summary: 'Read a file into documents, which normalize and explain take as they are',
    takes: 'file',
    request: schemas.documentsQuery,
    response: schemas.documentsResponse,
    async run({ inputFormat }, _service, upload) {
      const { records, ...notices } = await readUpload(upload, inputFormat);
      return { documents: records.map((record) => (isDeletion(record) ? record : toSent(record))), ...notices };
    },
  }),
  explain: route({
    path: '/api/explain',
    summary: 'Say why each mention and gene of one text was accepted or rejected',
    takes: 'json',
    request: schemas.explainRequest,
    response: schemas.explanation,
    run(request, { normalizer, defaults }) {
      const explanation = explain(normalizer, fromSent(request), withDefaults(request, defaults));
      const most = REQUEST_LIMITS.explainedMentions;
      if (explanation.mentions.length > most) {
        throw new Refusal(413, `the text has more than the limit of ${count(most)} mentions to explain; send a part`);
      }
      return explanationJson(explanation);
    },
  }),
  lookup: route({
    path: '/api/lookup',
    summary: 'Find the genes that a bare name stands for',
    takes: 'query',
    request: schemas.lookupQuery,
    response: schemas.lookupResult,
    run: ({ name }, { normalizer }) => lookupName(normalizer.dictionary, name),
  }),
  lookupBatch: route({
    path: '/api/lookup',
    summary: 'Find the genes that several bare names stand for',
    takes: 'json',
    request: schemas.lookupRequest,
    response: schemas.lookupResponse,
    run: ({ names }, { normalizer }) => ({ results: names.map((name) => lookupName(normalizer.dictionary, name)) }),
  }),
  aggregate: route({
    path: '/api/aggregate',
    summary: "Rank the genes of a corpus, from a JSONL file of this model's results, gzipped or not",
    takes: 'file',
    request: schemas.aggregateQuery,
    response: schemas.aggregation,
    run: (options, { normalizer: { model } }, upload) =>
      aggregate(uploadedResults(upload), model.corpusEvidence, { ...options, model: model.label }),
  }),
};

export type RouteName = keyof typeof ROUTES;

export function methodOf({ takes }: Pick<Route, 'takes'>): 'get' | 'post' {
  return takes === 'query' ? 'get' : 'post';
}

export function bodyLimitOf({ takes }: Pick<Route, 'takes'>): number {
  return takes === 'file' ? REQUEST_LIMITS.fileBytes : REQUEST_LIMITS.jsonBytes;
}
