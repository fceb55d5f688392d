/** Learns which words stand for one another in gene names, as adenylyl does for adenylate. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { hashText } from '../text/hash.js';
import { isSpecifier, looseKey, nameTerms } from '../text/keys.js';

/** A swap must lead to the right name for this many genes, and to a wrong one seldom. */
const LEAST_GENES = 3;
const LEAST_PRECISION = 0.8;
const MOST_SYNONYMS = 3;

/** The one word of each name that the other lacks, where the two agree in all the rest, and that has a word too. */
function swapOf(from: readonly string[], to: readonly string[]): [string, string] | undefined {
  if (from.length !== to.length || from.filter((term) => !isSpecifier(term)).length < 2) return undefined;
  const extra = from.filter((term) => !to.includes(term));
  const missing = to.filter((term) => !from.includes(term));
  if (extra.length !== 1 || missing.length !== 1 || isSpecifier(extra[0]) || isSpecifier(missing[0])) return undefined;
  return [extra[0], missing[0]];
}

function addTo<Value>(sets: Map<string, Set<Value>>, key: string, value: Value): void {
  sets.set(key, (sets.get(key) ?? new Set<Value>()).add(value));
}

/** By term of the names that only `full` has: the terms that `lean` has in its place. */
export function learnSynonyms(full: Dictionary, lean: Dictionary): Record<string, string[]> {
  const genesOf = (terms: readonly string[]): number[] =>
    lean.keys.loose.all(hashText(looseKey(terms))).map((name) => lean.nameGenes[name]);
  const unknown = full.names
    .all()
    .map((text, name) => ({ terms: nameTerms(text), gene: lean.findGene(full.geneId(full.nameGenes[name])) }))
    .filter(({ terms, gene }) => gene >= 0 && terms.length > 1 && genesOf(terms).length === 0);
  const swaps = new Map<string, Set<string>>();
  for (const { terms, gene } of unknown) {
    for (const name of lean.namesOf(gene)) {
      const swap = swapOf(terms, nameTerms(lean.names.at(name)));
      if (swap) addTo(swaps, ...swap);
    }
  }
  const [right, wrong] = [new Map<string, Set<number>>(), new Map<string, Set<number>>()];
  for (const { terms, gene } of unknown) {
    for (const term of terms) {
      for (const synonym of swaps.get(term) ?? []) {
        const found = genesOf(terms.map((other) => (other === term ? synonym : other)));
        if (found.length > 0) addTo(found.includes(gene) ? right : wrong, `${term} ${synonym}`, gene);
      }
    }
  }
  const trusted = [...swaps].map(([term, synonyms]): [string, string[]] => {
    const count = (genes: typeof right, synonym: string): number => genes.get(`${term} ${synonym}`)?.size ?? 0;
    const least = (synonym: string): number =>
      Math.max(LEAST_GENES, LEAST_PRECISION * (count(right, synonym) + count(wrong, synonym)));
    const kept = [...synonyms].filter((synonym) => count(right, synonym) >= least(synonym));
    return [term, kept.sort((a, b) => count(right, b) - count(right, a)).slice(0, MOST_SYNONYMS)];
  });
  return Object.fromEntries(trusted.filter(([, synonyms]) => synonyms.length > 0));
}
