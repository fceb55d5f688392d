import type { Annotation } from '../formats/document.js';
import type { Memory, StringRecord } from '../match/memory.js';
import { likelihood, type Proposal } from '../tag/proposals.js';
import { nameKey } from '../text/keys.js';
import { overlaps } from '../text/span.js';

/** Strings that the tagger finds less likely than this, and no label marks, are not worth a record. */
const LEAST_LIKELIHOOD = 0.1;

/** What one document's labels say of one string. */
export interface Sighting {
  key: string;
  kind: Annotation['kind'];
  geneIds: string[];
}

/** `annotations` are on the folded text, with the dictionary's IDs only. */
export function sightingsOf(
  text: string,
  proposals: readonly Proposal[],
  annotations: readonly Annotation[],
): Sighting[] {
  const names = annotations.filter(({ kind }) => kind !== 'other');
  const sightings = new Map<string, Sighting>();
  const note = (key: string, kind: Annotation['kind'], geneIds: string[]): void => {
    if (key !== '' && !sightings.has(key)) sightings.set(key, { key, kind, geneIds });
  };
  for (const { start, end, kind, geneIds } of names)
    note(nameKey(text.slice(start, end)), kind, kind === 'gene' && geneIds.length === 1 ? geneIds : []);
  for (const proposal of proposals) {
    const unlabelled = proposal.names.length === 1 && !names.some((name) => overlaps(name, proposal));
    if (unlabelled && likelihood(proposal) >= LEAST_LIKELIHOOD) note(nameKey(proposal.names[0]), 'other', []);
  }
  return [...sightings.values()];
}

export function remember(sightings: readonly Sighting[]): Memory {
  const memory = new Map<string, StringRecord>();
  for (const { key, kind, geneIds } of sightings) {
    const record = memory.get(key) ?? { seen: 0, asGene: 0, asFamily: 0, genes: {} };
    record.seen++;
    if (kind === 'gene') record.asGene++;
    if (kind === 'family') record.asFamily++;
    for (const geneId of geneIds) record.genes[geneId] = (record.genes[geneId] ?? 0) + 1;
    memory.set(key, record);
  }
  return memory;
}
