import { InputError } from '../errors.js';
import { type Deletion, isDeletion } from '../formats/document.js';
import type { GeneResult, Result } from '../formats/result.js';
import { sigmoid } from '../learn/logistic.js';
import { type Random, seededRandom } from '../learn/random.js';
import type { CorpusEvidence } from './corpus-evidence.js';
import {
  checkMethodOptions,
  type CorpusMethod,
  DEFAULT_METHOD,
  isBaseline,
  type MethodOptions,
  tallyScorer,
} from './corpus-methods.js';
import { compareIds, GeneTally, type MentionCount, type Support } from './gene-tally.js';
import { PartitionedSpool } from './partitioned-spool.js';

export interface AggregateOptions extends MethodOptions {
  /** The label of the model that the evidence is from. Results of any other are refused. */
  model?: string;
}

/** A gene in a whole corpus. */
export interface CorpusGene {
  geneId: string;
  symbol: string;
  /** Those in which the gene was a candidate, rejected ones included. */
  abstracts: number;
  acceptedAbstracts: number;
  /** The probability that some abstract mentions the gene. Under a baseline, that baseline's score. */
  confidence: number;
  /** `null` under a baseline. */
  logOdds: number | null;
  expectedAbstracts: number;
  commonestMentions: MentionCount[];
  /** The most confident of the accepted abstracts. */
  bestAbstracts: Support[];
}

export interface Aggregation {
  schema: 1;
  /** `null` when there was no result. */
  model: string | null;
  dictionaries: string[];
  method: CorpusMethod;
  /** Results and deletion notices read. */
  records: number;
  /** Those that count: one for each PMID that is not deleted, and each result without a PMID. */
  abstracts: number;
  /** Best first. */
  genes: CorpusGene[];
}

// Tuples and gene numbers keep the temporary file small.
type Bag = [gene: number, confidence: number, accepted: 0 | 1, ...strings: string[]];
type Edition = [pmid: string, version: number, bags: Bag[]];
type Withdrawal = [pmid: string];

/**
 * Ranks the genes of a corpus, in one pass and bounded memory. Each PMID counts once, by its highest version and then
 * its latest record; a deletion removes what came before it. `evidence` may be a function of the results' model label.
 */
export async function aggregate(
  records: Iterable<Result | Deletion> | AsyncIterable<Result | Deletion>,
  evidence: CorpusEvidence | ((model: string) => CorpusEvidence),
  options: AggregateOptions = {},
): Promise<Aggregation> {
  checkMethodOptions(options);
  const spool = new PartitionedSpool<Edition | Withdrawal>();
  const dictionaries = new Set<string>();
  let corpus: Corpus | undefined;
  let read = 0;
  try {
    for await (const record of records) {
      read++;
      if (isDeletion(record)) {
        spool.add(record.pmid, [record.pmid]);
        continue;
      }
      checkModel(record, corpus?.model, options.model);
      corpus ??= new Corpus(record.model, typeof evidence === 'function' ? evidence(record.model) : evidence, options);
      dictionaries.add(record.dictionary);
      const bags = corpus.bagsOf(record);
      if (record.pmid === undefined) corpus.count(record.id, bags);
      else spool.add(record.pmid, [record.pmid, record.version ?? 1, bags]);
    }
    for (const partition of spool.read()) {
      for (const [pmid, , bags] of currentEditions(partition)) corpus?.count(pmid, bags);
    }
  } finally {
    spool.close();
  }
  return {
    schema: 1,
    model: corpus?.model ?? null,
    dictionaries: [...dictionaries],
    method: options.method ?? DEFAULT_METHOD,
    records: read,
    abstracts: corpus?.abstracts ?? 0,
    genes: corpus?.rank() ?? [],
  };
}

function checkModel({ id, model }: Result, earlier: string | undefined, inUse: string | undefined): void {
  if (earlier !== undefined && model !== earlier) {
    throw new InputError(`results of different models: record ${id} is from ${model}, those before it from ${earlier}`);
  }
  if (inUse !== undefined && model !== inUse) {
    throw new InputError(`the results are from the model ${model}, but the model in use is ${inUse}`);
  }
}

function currentEditions(history: Iterable<Edition | Withdrawal>): Iterable<Edition> {
  const current = new Map<string, Edition>();
  for (const entry of history) {
    if (entry.length === 1) current.delete(entry[0]);
    else if (entry[1] >= (current.get(entry[0])?.[1] ?? -Infinity)) current.set(entry[0], entry);
  }
  return current.values();
}

class Corpus {
  abstracts = 0;
  private readonly geneNumbers = new Map<string, number>();
  private readonly tallies: GeneTally[] = [];
  private readonly random: Random;

  constructor(
    readonly model: string,
    private readonly evidence: CorpusEvidence,
    private readonly options: MethodOptions,
  ) {
    this.random = seededRandom(options.seed ?? 1);
  }

  bagsOf({ genes, rejectedGenes, mentions }: Result): Bag[] {
    const bags = new Map<string | null, Bag>();
    for (const gene of rejectedGenes) bags.set(gene.geneId, [this.numberOf(gene), gene.confidence, 0]);
    for (const gene of genes) bags.set(gene.geneId, [this.numberOf(gene), gene.confidence, 1]);
    for (const { geneId, text } of mentions) {
      const bag = bags.get(geneId);
      if (bag && !bag.includes(text)) bag.push(text);
    }
    return [...bags.values()];
  }

  count(id: string, bags: Bag[]): void {
    this.abstracts++;
    for (const [gene, confidence, accepted, ...strings] of bags) {
      const tally = this.tallies[gene];
      tally.add({ confidence, accepted: accepted === 1 }, this.random);
      if (accepted) tally.addSupport(id, confidence);
      for (const text of strings) tally.addString(text);
    }
  }

  rank(): CorpusGene[] {
    const present = [...this.geneNumbers]
      .map(([geneId, gene]) => ({ geneId, tally: this.tallies[gene] }))
      .filter(({ tally }) => tally.size > 0);
    const sizes = new Map(present.map(({ geneId, tally }) => [geneId, tally.size]));
    const scoreOf = tallyScorer(this.evidence, sizes, this.options);
    const baseline = isBaseline(this.options.method ?? DEFAULT_METHOD);
    return present
      .map(({ geneId, tally }) => ({ geneId, tally, score: scoreOf(tally) }))
      .sort((a, b) => b.score - a.score || b.tally.expected - a.tally.expected || compareIds(a.geneId, b.geneId))
      .map(({ geneId, tally, score }) => ({
        geneId,
        symbol: tally.symbol,
        abstracts: tally.size,
        acceptedAbstracts: tally.accepted,
        confidence: baseline ? score : sigmoid(score),
        logOdds: baseline ? null : score,
        expectedAbstracts: tally.expected,
        commonestMentions: tally.commonestStrings(),
        bestAbstracts: tally.supports,
      }));
  }

  private numberOf({ geneId, symbol }: GeneResult): number {
    let gene = this.geneNumbers.get(geneId);
    if (gene === undefined) {
      gene = this.tallies.push(new GeneTally(symbol, this.evidence.levels)) - 1;
      this.geneNumbers.set(geneId, gene);
    }
    return gene;
  }
}
