/** Places on chromosomes that a text gives, such as "chromosome 17" and "17p13". */
import type { Tokens } from '../text/tokens.js';

const MAX_PLACES = 20;
const CHROMOSOME = /^(?:[12]?\d|X|Y)$/;
const BAND = /^([12]?\d|X|Y)?([pq]\d{0,2})(?![a-z])/;
const CHROMOSOME_WORD = /^[Cc]hromosomes?$/;

export interface Place {
  chromosome: string;
  band: string;
}

/** A band without its chromosome or its number, such as p53 or Xq, is no sign of a place. */
export function startsPlace(word: string): boolean {
  return /^[Cc]hromosomes?$|^(?:[12]?\d|X|Y)[pq]\d/.test(word);
}

export function findPlaces({ types, count, vocabulary: { words } }: Tokens): Place[] {
  const places: Place[] = [];
  for (let t = 0; t < count && places.length < MAX_PLACES; t++) {
    const word = words[types[t]];
    if (word.length > 8 || (word.charCodeAt(0) > 89 && word[0] !== 'p' && word[0] !== 'q')) continue;
    const before = t > 0 ? words[types[t - 1]] : '';
    const band = BAND.exec(word);
    // A lone p after a number is a p-value's.
    if (band && (band[1] || (band[2].length > 1 && CHROMOSOME.test(before))))
      places.push({ chromosome: band[1] ?? before, band: band[2] });
    else if (CHROMOSOME_WORD.test(before) && CHROMOSOME.test(word)) places.push({ chromosome: word, band: '' });
  }
  return places;
}

/** 2 where a place is the gene's band, 1 its chromosome, −1 where all are elsewhere, and 0 for a gene without a band. */
export function locationAgreement(band: string, places: readonly Place[]): number {
  const chromosome = /^(?:\d+|X|Y)/.exec(band)?.[0];
  if (!chromosome) return 0;
  const near = places.filter((place) => place.chromosome === chromosome);
  if (near.length === 0) return -1;
  return near.some((place) => place.band !== '' && band.startsWith(chromosome + place.band.slice(0, 2))) ? 2 : 1;
}
