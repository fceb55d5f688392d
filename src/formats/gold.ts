import { InputError } from '../errors.js';
import { declaredFormat } from './detect.js';
import { isDeletion, type Deletion, type Document } from './document.js';
import { listInputFiles } from './files.js';
import { genelistRows, type GenelistRow } from './genelist.js';
import { sourceName, withInput, type Input, type InputSource } from './input.js';
import { readInput, type ReadOptions } from './read.js';
import { cleanId } from './reader.js';
import type { GeneResult, Result } from './result.js';
import { looksLikeResults, resultBatches } from './results-reader.js';

/** A gene that a system gave for a document. Only JSONL results have genes that were not accepted. */
export interface Prediction {
  geneId: string;
  confidence?: number;
  accepted: boolean;
  symbol?: string;
  excerpt?: string;
}

export type GoldOptions = Pick<ReadOptions, 'onWarning'>;

const HUMAN = '9606';

/** Each document's human genes, from a gene list, PubTator or BioC. A document without any has an empty set. */
export async function readGold(source: InputSource, options: GoldOptions = {}): Promise<Map<string, Set<string>>> {
  const gold = new Map<string, Set<string>>();
  for (const file of filesOf(source)) {
    for await (const row of withInput(file, (input) => labelledRows(input, options))) {
      const geneIds = gold.get(row.id) ?? new Set();
      for (const geneId of humanIds(row)) geneIds.add(geneId);
      gold.set(row.id, geneIds);
    }
  }
  if (gold.size === 0) throw new InputError(`${sourceName(source)}: is empty; it names no document`);
  return gold;
}

/** Each document's genes, once each, from any of genepin's outputs but `table`, or from another tool's. */
export async function readPredictions(
  source: InputSource,
  options: GoldOptions = {},
): Promise<Map<string, Prediction[]>> {
  const predictions = new Map<string, Map<string, Prediction>>();
  const versions = new Map<string, number>();
  for (const file of filesOf(source)) {
    const records = withInput<GenelistRow | Result | Deletion>(file, (input) =>
      looksLikeResults(input.head) ? results(input) : labelledRows(input, options),
    );
    for await (const record of records) {
      if ('deleted' in record) {
        predictions.delete(record.id);
        versions.delete(record.id);
      } else if ('schema' in record) {
        // As in PubMed's updates, the highest version counts, and then the latest.
        if ((record.version ?? 1) < (versions.get(record.id) ?? 0)) continue;
        versions.set(record.id, record.version ?? 1);
        predictions.set(record.id, new Map(fromResult(record).map((prediction) => [prediction.geneId, prediction])));
      } else predictions.set(record.id, withRow(predictions.get(record.id) ?? new Map(), record));
    }
  }
  return new Map([...predictions].map(([id, genes]) => [id, [...genes.values()]]));
}

function filesOf(source: InputSource): InputSource[] {
  return typeof source === 'string' ? listInputFiles([source]) : [source];
}

function humanIds({ genes }: GenelistRow): string[] {
  return genes.filter(({ taxon = HUMAN }) => taxon === HUMAN).map(({ geneId }) => geneId);
}

function withRow(genes: Map<string, Prediction>, row: GenelistRow): Map<string, Prediction> {
  const { confidence, symbol, excerpt } = row;
  for (const geneId of humanIds(row)) {
    const earlier = genes.get(geneId);
    if (!earlier || (confidence ?? 0) > (earlier.confidence ?? 0))
      genes.set(geneId, { geneId, confidence, accepted: true, symbol, excerpt });
  }
  return genes;
}

function fromResult({ genes, rejectedGenes, mentions }: Result): Prediction[] {
  const excerpts = new Map(
    mentions.toSorted((a, b) => a.confidence - b.confidence).map(({ geneId, text }) => [geneId, text]),
  );
  const predict = ({ geneId, symbol, confidence }: GeneResult, accepted: boolean): Prediction => ({
    geneId,
    confidence,
    accepted,
    symbol,
    excerpt: excerpts.get(geneId),
  });
  return [...genes.map((gene) => predict(gene, true)), ...rejectedGenes.map((gene) => predict(gene, false))];
}

async function* results(input: Input): AsyncGenerator<Result | Deletion> {
  for await (const batch of resultBatches(input)) {
    for (const entry of batch) {
      if (entry instanceof InputError) throw entry;
      yield { ...entry, id: cleanId(entry.id) };
    }
  }
}

async function* labelledRows(input: Input, { onWarning }: GoldOptions): AsyncGenerator<GenelistRow> {
  const format = declaredFormat(input);
  if (format === undefined) return yield* genelistRows(input);
  if (!['pubtator', 'bioc-xml', 'bioc-json'].includes(format)) {
    throw new InputError(`${input.name}: is ${format}, which holds no gene labels; give a gene list, PubTator or BioC`);
  }
  for await (const record of readInput(input, { format, onWarning }))
    if (!isDeletion(record)) yield* documentRows(record);
}

function documentRows({ id, text, annotations = [] }: Document): GenelistRow[] {
  const rows = annotations
    .filter(({ kind }) => kind === 'gene')
    .map(({ start, end, geneIds, taxon }) => ({
      id,
      genes: geneIds.map((geneId) => ({ geneId, taxon })),
      excerpt: text.slice(start, end),
    }));
  return [{ id, genes: [] }, ...rows];
}
