import { Dictionary } from '../dictionary/dictionary.js';
import { packDictionary } from '../dictionary/pack.js';
import { sampleGene } from '../dictionary/sources/test-samples.js';

/** A dictionary file of genes with the IDs 1, 2, 3…, each with these names. */
export function dictionaryFile(genes: readonly (readonly string[])[]): Uint8Array {
  return packDictionary({
    name: 'human',
    taxon: '9606',
    sources: [{ name: 'sample', file: 'sample' }],
    genes: genes.map(([symbol, ...alias], i) => sampleGene(String(i + 1), { symbol: [symbol], alias }, 0)),
    blocked: [],
  });
}

export function dictionaryOf(genes: readonly (readonly string[])[]): Dictionary {
  return Dictionary.open(dictionaryFile(genes), 'sample');
}

/** From the definition, to check the library and the index against. Half transpositions round down, as Winkler's do. */
export function slowJaro(a: string, b: string): number {
  const reach = Math.max(0, Math.floor(Math.max(a.length, b.length) / 2) - 1);
  const taken = new Set<number>();
  const fromA = [...a].filter((letter, i) => {
    const partner = [...b].findIndex((other, j) => other === letter && Math.abs(i - j) <= reach && !taken.has(j));
    return partner >= 0 && taken.add(partner);
  });
  const fromB = [...b].filter((_, j) => taken.has(j));
  const matches = fromA.length;
  const transpositions = Math.floor(fromA.filter((letter, i) => letter !== fromB[i]).length / 2);
  return matches && (matches / a.length + matches / b.length + (matches - transpositions) / matches) / 3;
}

export function slowJaroWinkler(a: string, b: string): number {
  const jaro = slowJaro(a, b);
  const prefix = [1, 2, 3, 4].filter((n) => n <= a.length && a.slice(0, n) === b.slice(0, n)).length;
  return jaro < 0.7 ? jaro : jaro + 0.1 * prefix * (1 - jaro);
}
