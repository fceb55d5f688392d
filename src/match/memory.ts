/** How a string was labelled in the training abstracts. Each abstract counts once. */
export interface StringRecord {
  seen: number;
  asGene: number;
  asFamily: number;
  /** By Entrez Gene ID. */
  genes: Record<string, number>;
}

/** By name key. */
export type Memory = ReadonlyMap<string, StringRecord>;

export const NO_RECORD: StringRecord = { seen: 0, asGene: 0, asFamily: 0, genes: {} };

/** The keys of what unlabelled abstracts defined a name as. No name key has their marks. */
export function asShortForm(key: string): string {
  return `(${key}`;
}

export function asLongForm(key: string): string {
  return `)${key}`;
}
