import type { Span } from '../text/span.js';
import type { Annotation } from './document.js';
import { fromBytes, fromCodePoints, type OffsetMap } from './offsets.js';

const KINDS = new Map<string, Annotation['kind']>([
  ['gene', 'gene'],
  ['geneorgeneproduct', 'gene'],
  ['protein', 'gene'],
  // NLM-Gene's own release grades its genes by importance.
  ['generif', 'gene'],
  ['stargene', 'gene'],
  ['familyname', 'family'],
  ['domainmotif', 'family'],
  ['domain', 'family'],
]);

const GENE_ID = /^(?:(?:ncbi|entrez)?[ _]?(?:gene)?[ _]?(?:id)?: ?)?(\d+)(?:\.0)?(?: ?\(tax: ?(\d+)\))?$/i;

/** Reads `7157`, `NCBIGene:7157` and `22059(Tax:10090)`. */
export function parseGeneId(value: string): { geneId: string; taxon?: string } | undefined {
  const match = GENE_ID.exec(value.trim());
  return match ? { geneId: match[1], taxon: match[2] } : undefined;
}

/** The annotations for a span of NCBI's type and identifiers: one for each species named. */
export function annotate(span: Span, type: string, identifiers: string): Annotation[] {
  const kind = KINDS.get(type.trim().toLowerCase()) ?? 'other';
  const byTaxon = new Map<string | undefined, string[]>();
  if (kind !== 'other') {
    const genes = identifiers.split(/[,;|]/).flatMap((value) => parseGeneId(value) ?? []);
    for (const { geneId, taxon } of genes) {
      if (!byTaxon.has(taxon)) byTaxon.set(taxon, []);
      byTaxon.get(taxon)?.push(geneId);
    }
  }
  if (byTaxon.size === 0) return [{ ...span, kind, geneIds: [] }];
  return [...byTaxon].map(([taxon, geneIds]) => ({ ...span, kind, geneIds, ...(taxon && { taxon }) }));
}

/** Finds annotations in a text, whether their file counts code points, string indices, bytes or none of them. */
export class AnnotationPlacer {
  private readonly codePoints: OffsetMap;
  private bytes?: OffsetMap;

  /** `reach` is how far from its stated offset an annotation's text is looked for. */
  constructor(
    private readonly text: string,
    private readonly reach: number,
  ) {
    this.codePoints = fromCodePoints(text);
  }

  /** Where `mention` stands at or near `offset`. */
  find(offset: number, mention: string): Span | undefined {
    const at = (start: number): Span | undefined =>
      start >= 0 && this.text.startsWith(mention, start) ? { start, end: start + mention.length } : undefined;
    if (mention === '') return undefined;
    const expected = this.codePoints(offset);
    return (
      at(expected) ??
      at(offset) ??
      at((this.bytes ??= fromBytes(this.text))(offset)) ??
      at(this.nearest(expected, mention))
    );
  }

  /** The span at these code points, if the text has one. */
  trust(start: number, end: number): Span | undefined {
    const span = { start: this.codePoints(start), end: this.codePoints(end) };
    return start >= 0 && start < end && span.end <= this.text.length ? span : undefined;
  }

  private nearest(offset: number, mention: string): number {
    const from = Math.max(0, offset - this.reach);
    const window = this.text.slice(from, Math.max(0, offset + this.reach + mention.length));
    const before = window.lastIndexOf(mention, offset - from);
    const after = window.indexOf(mention, offset - from);
    if (before < 0 && after < 0) return -1;
    const takeBefore = after < 0 || (before >= 0 && offset - from - before <= after - (offset - from));
    return from + (takeBefore ? before : after);
  }
}

export function unplacedWarning(name: string, count: number): string {
  return `${name}: left out ${count} annotation${count === 1 ? '' : 's'} that the text does not have at or near the stated offsets`;
}
