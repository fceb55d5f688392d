import { InputError } from '../errors.js';
import type { Deletion } from './document.js';
import { listFiles } from './files.js';
import { errorAt, withInput, type Input, type InputSource } from './input.js';
import { isJsonObject, parseJsonObject, type JsonObject } from './json-split.js';
import { LIMITS } from './limits.js';
import { fromCodePoints, mapOffsets } from './offsets.js';
import type { ReadOptions } from './read.js';
import { RESULT_SCHEMA, type Result } from './result.js';
import { splitLines } from './split.js';

export type ReadResultsOptions = Omit<ReadOptions, 'format'>;

const NOT_RESULTS = "is not genepin's JSONL results; make them with: genepin normalize INPUT --format jsonl";

/** The files that these arguments stand for. Of a folder, they are its `.jsonl` and `.jsonl.gz` files by name. */
export function listResultFiles(inputs: readonly string[]): string[] {
  return listFiles(inputs, (name) => /\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(name), 'result files (.jsonl or .jsonl.gz)');
}

/** Streams saved results. Offsets become string indices where a line has its `text`, and else stay code points. */
export async function* readResults(
  source: InputSource,
  options: ReadResultsOptions = {},
): AsyncGenerator<Result | Deletion> {
  for (const file of typeof source === 'string' ? listResultFiles([source]) : [source]) {
    for await (const batch of withInput(file, resultBatches, options.onBytes)) {
      for (const entry of batch) {
        if (!(entry instanceof InputError)) yield entry;
        else if (options.onProblem) options.onProblem(entry);
        else throw entry;
      }
    }
  }
}

/** Whether a file's start has a line of results or a deletion, of whatever schema. */
export function looksLikeResults(head: string): boolean {
  return /^[ \t]*\{.*"(?:schema|genes|deleted)" ?:/m.test(head) && !/"(?:documents|passages)": ?\[/.test(head);
}

export async function* resultBatches(input: Input): AsyncGenerator<(Result | Deletion | InputError)[]> {
  if (input.head.trim() !== '' && !looksLikeResults(input.head)) throw new InputError(`${input.name}: ${NOT_RESULTS}`);
  for await (const lines of splitLines(input, LIMITS.resultBytes)) {
    const batch: (Result | Deletion | InputError)[] = [];
    for (const { text, line } of lines) {
      if (text.trim() === '') continue;
      let object: JsonObject | undefined;
      try {
        object = parseJsonObject(text);
        batch.push(toRecord(object));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (typeof object?.schema === 'number' && object.schema > RESULT_SCHEMA) {
          yield batch;
          throw errorAt(
            input.name,
            line,
            `has schema ${object.schema}, and this genepin reads ${RESULT_SCHEMA}; upgrade genepin`,
          );
        }
        batch.push(errorAt(input.name, line, error.message));
      }
    }
    yield batch;
  }
}

function toRecord(object: JsonObject): Result | Deletion {
  const field = faultyField(object);
  if (field) throw new InputError(`the result's "${field}" is missing or not valid`);
  if (object.deleted === true) return object as unknown as Deletion;
  const result = object as unknown as Result;
  if (result.text !== undefined) result.mentions = mapOffsets(result.mentions, fromCodePoints(result.text));
  return result;
}

/** Checked by hand, because a schema library would cost more than the parsing, on tens of millions of lines. */
function faultyField(object: JsonObject): string | undefined {
  const { id, pmid, version, text } = object;
  if (typeof id !== 'string') return 'id';
  if ((pmid !== undefined || object.deleted === true) && !(typeof pmid === 'string' && /^\d+$/.test(pmid)))
    return 'pmid';
  if (object.deleted === true) return undefined;
  if (object.schema !== RESULT_SCHEMA) return 'schema';
  if (version !== undefined && !isCount(version)) return 'version';
  if (typeof object.model !== 'string') return 'model';
  if (typeof object.dictionary !== 'string') return 'dictionary';
  if (!isListOf(object.genes, isGene)) return 'genes';
  if (!isListOf(object.rejectedGenes, isGene)) return 'rejectedGenes';
  if (!isListOf(object.mentions, isMention)) return 'mentions';
  return text === undefined || typeof text === 'string' ? undefined : 'text';
}

function isListOf(list: unknown, isValid: (item: JsonObject) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => isJsonObject(item) && isValid(item));
}

function isGene({ geneId, symbol, confidence }: JsonObject): boolean {
  return typeof geneId === 'string' && typeof symbol === 'string' && isProbability(confidence);
}

function isMention({ start, end, text, geneId, confidence, accepted }: JsonObject): boolean {
  const hasPlace = isCount(start) && isCount(end) && typeof text === 'string';
  return (
    hasPlace &&
    (geneId === null || typeof geneId === 'string') &&
    isProbability(confidence) &&
    typeof accepted === 'boolean'
  );
}

function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isProbability(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= 1;
}
