import { hashText, scramble } from '../text/hash.js';

/** How a string was labelled in the training abstracts. Each abstract counts once. */
export interface StringRecord {
  seen: number;
  asGene: number;
  asFamily: number;
  genes: [geneId: number, times: number][];
}

/** By name key, or by one of `MEMORY_MARKS` and a key or word. */
export type Memory = ReadonlyMap<string, StringRecord>;

export const NO_RECORD: StringRecord = { seen: 0, asGene: 0, asFamily: 0, genes: [] };

/** No name key has these. */
export const MEMORY_MARKS = {
  /** What unlabelled abstracts defined a name as. */
  shortForm: '(',
  longForm: ')',
  /** How a tagger read a name in unlabelled abstracts. */
  used: '~',
  /** The words around and at the end of a name. */
  before: '<',
  last: '$',
  after: '>',
};

export function timesAsGene({ genes }: StringRecord, geneId: number): number {
  for (let i = 0; i < genes.length; i++) if (genes[i][0] === geneId) return genes[i][1];
  return 0;
}

const BITS = 1 << 19;

/** Looks into a memory. Most strings are not there, and a bit for each hash shows that sooner than the map would. */
export class Recall {
  private readonly present = new Uint8Array(BITS >> 3);

  constructor(private readonly memory: Memory) {
    for (const key of memory.keys()) {
      const bit = scramble(hashText(key)) & (BITS - 1);
      this.present[bit >> 3] |= 1 << (bit & 7);
    }
  }

  of(mark: string, key: string): StringRecord {
    const bit = scramble(hashText(key, hashText(mark))) & (BITS - 1);
    return (this.present[bit >> 3] & (1 << (bit & 7))) === 0 ? NO_RECORD : (this.memory.get(mark + key) ?? NO_RECORD);
  }
}
