import { neighbourWords, SIDES } from '../filter/neighbours.js';
import type { Tokens } from '../text/tokens.js';
import type { Annotation } from '../formats/document.js';
import { type Memory, MEMORY_MARKS, type StringRecord } from '../match/memory.js';
import { likelihood, type Proposal } from '../tag/proposals.js';
import { nameKey } from '../text/keys.js';
import { overlaps } from '../text/span.js';

/** Strings that the tagger finds less likely than this, and no label marks, are not worth a record. */
const LEAST_LIKELIHOOD = 0.1;
const LEAST_IN_NAME = 0.3;

/** What one document's labels say of one string. */
export interface Sighting {
  key: string;
  kind: Annotation['kind'];
  geneIds: string[];
}

/** `annotations` are on the folded text, with the dictionary's IDs only. */
export function sightingsOf(
  tokens: Tokens,
  proposals: readonly Proposal[],
  annotations: readonly Annotation[],
): Sighting[] {
  const names = annotations.filter(({ kind }) => kind !== 'other');
  const sightings = new Map<string, Sighting>();
  const note = (key: string, kind: Annotation['kind'], geneIds: string[]): void => {
    if (key !== '' && !sightings.has(key)) sightings.set(key, { key, kind, geneIds });
  };
  for (const { start, end, kind, geneIds } of names)
    note(nameKey(tokens.text.slice(start, end)), kind, kind === 'gene' && geneIds.length === 1 ? geneIds : []);
  for (const proposal of proposals) {
    const unlabelled = proposal.names.length === 1 && !names.some((name) => overlaps(name, proposal));
    if (unlabelled && likelihood(proposal) >= LEAST_LIKELIHOOD) note(nameKey(proposal.names[0]), 'other', []);
  }
  const around = proposals.flatMap((proposal): Sighting[] => {
    if (proposal.names.length > 1 || proposal.inName < LEAST_IN_NAME) return [];
    const same = names.find(({ start, end }) => start === proposal.start && end === proposal.end);
    const words = neighbourWords(proposal, tokens);
    return SIDES.map((side) => ({
      key: MEMORY_MARKS[side] + words[side],
      kind: same?.kind ?? 'other',
      geneIds: [],
    }));
  });
  return [
    ...sightings.values(),
    ...new Map(around.map((sighting) => [sighting.key + sighting.kind, sighting])).values(),
  ];
}

export function remember(sightings: readonly Sighting[], earlier: Memory = new Map()): Memory {
  const memory = new Map<string, StringRecord>(structuredClone(earlier));
  for (const { key, kind, geneIds } of sightings) {
    const record = memory.get(key) ?? { seen: 0, asGene: 0, asFamily: 0, genes: [] };
    record.seen++;
    if (kind === 'gene') record.asGene++;
    if (kind === 'family') record.asFamily++;
    for (const geneId of geneIds.map(Number)) {
      const known = record.genes.find(([id]) => id === geneId);
      if (known) known[1]++;
      else record.genes.push([geneId, 1]);
    }
    memory.set(key, record);
  }
  return memory;
}
