/** Learns, from abstracts without labels, what abbreviations usually stand for. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { Document } from '../formats/document.js';
import { type Memory, MEMORY_MARKS } from '../match/memory.js';
import { type MatchSettings, Reader } from '../match/reader.js';
import { ROUTE } from '../match/reading.js';
import { findDefinitions } from '../text/abbreviations.js';
import { FoldedText } from '../text/fold.js';
import { remember, type Sighting } from './memory.js';

/** A long form fits a gene when this share of its weight stands in the gene's names. */
const LEAST_COVERAGE = 0.7;

/**
 * For a short form that is a gene's name: how often it was defined, and as which genes. For a long form that fits one
 * of those genes: that gene, which lets a dictionary without the long form find it.
 */
export function learnDefinitions(
  documents: readonly Document[],
  dictionary: Dictionary,
  settings: MatchSettings,
): Memory {
  const reader = new Reader(dictionary, settings);
  const sightings: Sighting[] = [];
  for (const document of documents) {
    const { text } = new FoldedText(document.text, document);
    const seen = new Set<string>();
    for (const definition of findDefinitions(text)) {
      const short = reader.read(text.slice(definition.short.start, definition.short.end));
      const genes = short.candidates.filter(({ route }) => route <= ROUTE.variant).map(({ gene }) => gene);
      if (genes.length === 0 || seen.has(short.key)) continue;
      seen.add(short.key);
      const long = reader.read(text.slice(definition.long.start, definition.long.end));
      const fits = genes
        .map((gene) => ({ gene, ...reader.compare(long, gene) }))
        .filter(({ coverage }) => coverage >= LEAST_COVERAGE);
      const geneIds = fits
        .sort((a, b) => b.score - a.score)
        .slice(0, 1)
        .map(({ gene }) => dictionary.geneId(gene));
      const kind = geneIds.length > 0 ? 'gene' : 'other';
      sightings.push({ key: MEMORY_MARKS.shortForm + short.key, kind, geneIds });
      if (kind === 'gene') sightings.push({ key: MEMORY_MARKS.longForm + long.key, kind, geneIds });
    }
  }
  return remember(sightings);
}
