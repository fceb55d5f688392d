import type { Arrays } from '../formats/container.js';
import type { GeneRecord, GeneStatistics } from './gene-record.js';
import { runningTotals } from './string-table.js';

/** Citation counts, co-citation counts and context words, by the genes' positions in their dictionary. */
export class Statistics {
  readonly citations: Int32Array;
  readonly partnerStarts: Int32Array;
  /** The genes most often cited with each gene, and beside them the number of shared papers. */
  readonly partners: Int32Array;
  readonly sharedPapers: Uint16Array;
  readonly wordStarts: Int32Array;
  /** Positions in `words`. */
  readonly geneWords: Uint16Array;
  private readonly wordIds: Map<string, number>;

  constructor(
    arrays: Arrays,
    readonly words: readonly string[],
  ) {
    this.citations = arrays.citations as Int32Array;
    this.partnerStarts = arrays.partnerStarts as Int32Array;
    this.partners = arrays.partners as Int32Array;
    this.sharedPapers = arrays.sharedPapers as Uint16Array;
    this.wordStarts = arrays.wordStarts as Int32Array;
    this.geneWords = arrays.geneWords as Uint16Array;
    this.wordIds = new Map(words.map((word, id) => [word, id]));
  }

  static pack(genes: readonly GeneRecord[]): { arrays: Arrays; words: string[] } {
    const positions = new Map(genes.map(({ geneId }, gene) => [geneId, gene]));
    const partners = genes.map((gene) => gene.statistics?.coCited.filter(({ geneId }) => positions.has(geneId)) ?? []);
    const geneWords = genes.map((gene) => gene.statistics?.contextWords ?? []);
    const words = [...new Set(geneWords.flat())].sort();
    const wordIds = new Map(words.map((word, id) => [word, id]));
    const arrays = {
      citations: Int32Array.from(genes, (gene) => gene.statistics?.citations ?? 0),
      partnerStarts: runningTotals(partners.map((list) => list.length)),
      partners: Int32Array.from(partners.flat(), ({ geneId }) => positions.get(geneId) as number),
      sharedPapers: Uint16Array.from(partners.flat(), ({ papers }) => Math.min(papers, 0xffff)),
      wordStarts: runningTotals(geneWords.map((list) => list.length)),
      geneWords: Uint16Array.from(geneWords.flat(), (word) => wordIds.get(word) as number),
    };
    return { arrays, words };
  }

  /** The position of a stem in `words`, or -1. */
  wordId(stem: string): number {
    return this.wordIds.get(stem) ?? -1;
  }

  unpack(gene: number, geneId: (gene: number) => string): GeneStatistics | undefined {
    const first = this.partnerStarts[gene];
    const coCited = Array.from(this.partners.subarray(first, this.partnerStarts[gene + 1]), (partner, i) => ({
      geneId: geneId(partner),
      papers: this.sharedPapers[first + i],
    }));
    const wordIds = this.geneWords.subarray(this.wordStarts[gene], this.wordStarts[gene + 1]);
    const citations = this.citations[gene];
    if (citations + coCited.length + wordIds.length === 0) return undefined;
    return { citations, coCited, contextWords: Array.from(wordIds, (id) => this.words[id]) };
  }
}
