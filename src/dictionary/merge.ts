import { type GeneName, type GeneRecord, NAME_KINDS } from './gene-record.js';

/** One name for each text, of the most authoritative kind. Among equals the first stays. */
export function distinctNames(names: readonly GeneName[]): GeneName[] {
  const byText = new Map<string, GeneName>();
  for (const name of names.toSorted((a, b) => NAME_KINDS.indexOf(a.kind) - NAME_KINDS.indexOf(b.kind))) {
    if (name.text !== '' && !byText.has(name.text)) byText.set(name.text, name);
  }
  return [...byText.values()];
}

function mergeRecords(records: GeneRecord[]): GeneRecord {
  const { geneId, symbol } = records[0];
  const statistics = records.find((record) => record.statistics)?.statistics;
  const names = records
    .flatMap((record) => record.names)
    .map((name): GeneName => (name.kind === 'symbol' && name.text !== symbol ? { ...name, kind: 'alias' } : name));
  return {
    geneId,
    symbol,
    type: records.find((record) => record.type)?.type ?? '',
    band: records.find((record) => record.band)?.band ?? '',
    names: distinctNames(names),
    ...(statistics && { statistics }),
  };
}

/**
 * One record for each gene ID, with the names of all its records. The earliest record gives the symbol, and the
 * others' symbols stay as aliases.
 */
export function mergeGenes(records: readonly GeneRecord[]): GeneRecord[] {
  const byId = new Map<string, GeneRecord[]>();
  for (const record of records) {
    const earlier = byId.get(record.geneId);
    if (earlier) earlier.push(record);
    else byId.set(record.geneId, [record]);
  }
  return [...byId.values()].map(mergeRecords);
}
