/** Labelled documents, and what their labels say of each name and gene. */
import type { Name } from '../filter/name.js';
import type { Annotation, Document } from '../formats/document.js';
import { seededRandom, shuffled } from '../learn/random.js';
import { overlaps } from '../text/span.js';

export interface LabelledDocument {
  document: Document;
  /** The IDs of the dictionary's species that the document mentions. */
  genes: ReadonlySet<string>;
  /** Whether its corpus tells families from genes. */
  marksFamilies: boolean;
  /** Documents of one fold are held out together. */
  fold: number;
  /** How much its labels count. 1 if absent. */
  weight?: number;
  /** Set on a part of another document, which is for training on short texts and never for scoring. */
  excerpt?: boolean;
}

export const DEFAULT_FOLDS = 5;

/** The gold of an annotated corpus: the IDs of its gene spans that `isWanted` accepts. */
export function labelsOfCorpus(
  documents: readonly Document[],
  isWanted: (geneId: string) => boolean,
): Omit<LabelledDocument, 'fold'>[] {
  const marksFamilies = documents.some(({ annotations }) => annotations?.some(({ kind }) => kind === 'family'));
  return documents.map((document) => {
    const geneIds = document.annotations?.flatMap(({ kind, geneIds }) => (kind === 'gene' ? geneIds : [])) ?? [];
    return { document, genes: new Set(geneIds.filter(isWanted)), marksFamilies };
  });
}

export function assignFolds<Item>(items: readonly Item[], folds: number, seed: number): (Item & { fold: number })[] {
  const ranks = shuffled([...items.keys()], seededRandom(seed));
  return items.map((item, i) => ({ ...item, fold: ranks[i] % folds }));
}

export function foldsOf(items: readonly { fold: number }[]): number[] {
  return [...new Set(items.map(({ fold }) => fold))].sort((a, b) => a - b);
}

/** The title as a document of its own. Many records have no more, and users type single sentences. */
export function titleExcerpt(labelled: LabelledDocument): LabelledDocument[] {
  const { document, genes } = labelled;
  const title = document.passages?.[0];
  if (!title || title.start !== 0 || title.end === document.text.length) return [];
  const annotations = document.annotations?.filter(({ end }) => end <= title.end) ?? [];
  const named = annotations.flatMap(({ kind, geneIds }) => (kind === 'gene' ? geneIds : []));
  const excerpt = { id: document.id, text: document.text.slice(0, title.end), passages: [title], annotations };
  return [
    { ...labelled, document: excerpt, genes: new Set(named.filter((geneId) => genes.has(geneId))), excerpt: true },
  ];
}

/** The gene annotations that any of a name's occurrences overlaps. */
export function annotationsOf({ occurrences }: Name, annotations: readonly Annotation[]): Annotation[] {
  return annotations.filter(
    (annotation) => annotation.kind === 'gene' && occurrences.some((at) => overlaps(at, annotation)),
  );
}
