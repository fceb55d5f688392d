/** The public library. What is exported here keeps working in later releases; see docs/library.md. */
export { InputError, UsageError } from './errors.js';
export { isDeletion } from './formats/document.js';
export {
  becip,
  buildDictionary,
  estimateRates,
  readDocuments,
  readResults,
  score,
  trainModel,
} from './library/functions.js';
export { load } from './library/genepin.js';

export type { Evaluation } from './evaluate/predictions.js';
export type { Aggregation, CorpusGene } from './evidence/aggregate.js';
export type { BecipOptions, Rates } from './evidence/becip.js';
export type { MethodOptions as AggregateOptions } from './evidence/corpus-methods.js';
export type { Annotation, Deletion, Document } from './formats/document.js';
export type { InputFormat, InputSource, ReadOptions } from './formats/read.js';
export type { GeneResult, Mention, RejectionReason, Result } from './formats/result.js';
export type { BuildDictionaryOptions, Gold, ScoreOptions } from './library/functions.js';
export type { DocumentInput, DocumentOptions, Genepin, StreamOptions } from './library/genepin.js';
export type { Explanation } from './pipeline/explanation.js';
export type { LookupResult } from './pipeline/lookup.js';
export type { LoadOptions } from './pipeline/resources.js';
export type { TrainOptions, TrainResult } from './train/train.js';
