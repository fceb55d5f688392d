/** Learns, from abstracts without labels, how a dictionary's names are used: as a tagger reads them there. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { Document } from '../formats/document.js';
import { type Memory, MEMORY_MARKS } from '../match/memory.js';
import { type MatchSettings, Reader } from '../match/reader.js';
import { ROUTE } from '../match/reading.js';
import { type TaggedDocument, TagStage } from '../pipeline/stages.js';
import type { TokenRange } from '../tag/brackets.js';
import { likelihood } from '../tag/proposals.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import { remember, type Sighting } from './memory.js';

const LEAST_LIKELIHOOD = 0.3;
const LEAST_DOCUMENTS = 2;

/** The tagger's spans and the dictionary's names in a text, each with whether it is ever a gene there. Genes come first. */
function stringsOf({ tokens, spans, hits, inName }: TaggedDocument): [text: string, isGene: boolean][] {
  const strings = new Map<string, boolean>();
  const note = ({ first, last }: TokenRange, isGene: boolean): void => {
    const text = tokens.text.slice(tokens.starts[first], tokens.ends[last]);
    strings.set(text, isGene || strings.get(text) === true);
  };
  for (const span of spans) if (likelihood(span) > LEAST_LIKELIHOOD) note(span, likelihood(span) >= 0.5);
  for (const hit of hits) note(hit, hit.first === hit.last && inName[hit.first] >= 0.5);
  return [...strings].sort((a, b) => Number(b[1]) - Number(a[1]));
}

function keyedGenes(reader: Reader, text: string): string[] {
  const keyed = reader.glance(text).candidates.filter(({ route }) => route <= ROUTE.reordered);
  return keyed.map(({ gene }) => reader.dictionary.geneId(gene));
}

/**
 * For each string that `full` knows: how many abstracts have it, in how many it is a gene, and which gene where `lean`
 * would not find that. For cross-validation to stay fair, the tagger must not have seen the labelled abstracts.
 */
export function learnUse(
  documents: readonly Document[],
  tagger: TaggerModel,
  full: Dictionary,
  lean: Dictionary,
  settings: MatchSettings,
): Memory {
  const stage = new TagStage(tagger, full);
  const [fullReader, leanReader] = [full, lean].map((dictionary) => new Reader(dictionary, settings));
  const sightings = documents.flatMap((document) => {
    const byKey = new Map<string, Sighting>();
    for (const [text, isGene] of stringsOf(stage.tag(document))) {
      const key = MEMORY_MARKS.used + fullReader.glance(text).key;
      const [geneId] = keyedGenes(fullReader, text);
      if (geneId === undefined || byKey.has(key)) continue;
      const geneIds = isGene && !keyedGenes(leanReader, text).includes(geneId) ? [geneId] : [];
      byKey.set(key, { key, kind: isGene ? 'gene' : 'other', geneIds });
    }
    return [...byKey.values()];
  });
  return new Map([...remember(sightings)].filter(([, { seen, genes }]) => seen >= LEAST_DOCUMENTS || genes.length > 0));
}
