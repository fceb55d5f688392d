import type { Span } from '../text/span.js';
import type { GeneResult, Mention, Result } from './result.js';

/** A span with the genes that it names: several for a composite such as ERK1/2. */
export interface GeneSpan extends Span {
  geneIds: string[];
  /** Each gene's confidence for the whole document. */
  confidences: number[];
}

/** Each reported gene with its accepted mentions, or with all of them where only a low threshold let it through. */
export function reportedGenes(result: Result): { gene: GeneResult; mentions: Mention[] }[] {
  const byGene = new Map<string | null, Mention[]>(result.genes.map(({ geneId }) => [geneId, []]));
  for (const mention of result.mentions) byGene.get(mention.geneId)?.push(mention);
  return result.genes.map((gene) => {
    const all = byGene.get(gene.geneId) ?? [];
    const accepted = all.filter((mention) => mention.accepted);
    return { gene, mentions: accepted.length > 0 ? accepted : all };
  });
}

/** The spans of the reported genes, in order of position. */
export function geneSpans(result: Result): GeneSpan[] {
  const reported = new Map(
    reportedGenes(result).flatMap(({ gene, mentions }) => mentions.map((mention) => [mention, gene] as const)),
  );
  const spans = new Map<string, GeneSpan>();
  for (const mention of result.mentions) {
    const gene = reported.get(mention);
    if (!gene) continue;
    const key = `${mention.start}-${mention.end}`;
    const span = spans.get(key) ?? { start: mention.start, end: mention.end, geneIds: [], confidences: [] };
    spans.set(key, span);
    span.geneIds.push(gene.geneId);
    span.confidences.push(gene.confidence);
  }
  return [...spans.values()];
}
