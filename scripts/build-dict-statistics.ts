/** The statistics that the bundled dictionary holds for each gene. */
import type { GeneStatistics } from '../src/dictionary/gene-record.js';
import { stem } from '../src/text/stem.js';

/** A paper linked to more genes is a screen or a catalogue, whose abstract names hardly any of them. */
const MAX_GENES_OF_CITING_PAPER = 100;
const MAX_GENES_OF_SHARED_PAPER = 20;
const MAX_PARTNERS = 60;
const MAX_CONTEXT_WORDS = 60;

function tally(items: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Each paper is the list of its distinct genes. */
export function countCitations(papers: readonly string[][]): Map<string, number> {
  return tally(papers.filter((genes) => genes.length <= MAX_GENES_OF_CITING_PAPER).flat());
}

/** Among partners with as many shared papers the better known come first, being likelier to turn up in a text. */
export function findCoCited(papers: readonly string[][]): Map<string, GeneStatistics['coCited']> {
  const citations = countCitations(papers);
  const fame = (geneId: string): number => citations.get(geneId) ?? 0;
  const companions = new Map<string, string[]>();
  for (const genes of papers.filter(({ length }) => length <= MAX_GENES_OF_SHARED_PAPER)) {
    for (const gene of genes) {
      const seen = companions.get(gene) ?? [];
      seen.push(...genes.filter((other) => other !== gene));
      companions.set(gene, seen);
    }
  }
  return new Map(
    Array.from(companions, ([gene, seen]) => [
      gene,
      Array.from(tally(seen), ([geneId, shared]) => ({ geneId, papers: shared }))
        .sort((a, b) => b.papers - a.papers || fame(b.geneId) - fame(a.geneId) || Number(a.geneId) - Number(b.geneId))
        .slice(0, MAX_PARTNERS),
    ]),
  );
}

/** Each gene's best stems by ln(tf + 1) · ln(N / df), where a gene's GO terms are one document. */
export function findContextWords(goTerms: ReadonlyMap<string, string>): Map<string, string[]> {
  const stemsOf = (text: string): string[] => (text.match(/\b[a-z]{4,}\b/g) ?? []).map(stem);
  const documents = Array.from(goTerms, ([geneId, text]) => ({ geneId, counts: tally(stemsOf(text)) }));
  const geneCounts = tally(documents.flatMap(({ counts }) => [...counts.keys()]));
  const rarity = (word: string): number => Math.log(documents.length / (geneCounts.get(word) as number));
  return new Map(
    documents.map(({ geneId, counts }) => [
      geneId,
      Array.from(counts, ([word, count]) => ({ word, weight: Math.log(count + 1) * rarity(word) }))
        .sort((a, b) => b.weight - a.weight || (a.word < b.word ? -1 : 1))
        .slice(0, MAX_CONTEXT_WORDS)
        .map(({ word }) => word),
    ]),
  );
}
