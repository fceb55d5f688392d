/** Normalizes a bare name, with no text around it to judge by. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameKind } from '../dictionary/gene-record.js';
import { readAsDate } from '../dictionary/spreadsheet-dates.js';
import { InputError } from '../errors.js';
import { type Match, Matcher, type Metric, TOP } from '../match/matcher.js';
import { toAscii } from '../text/fold.js';
import { nameKey } from '../text/keys.js';

export const MAX_LOOKUP_LENGTH = 1000;
const LEAST_NEAR_SCORE = 0.5;
/** Below this, a word that the dictionary lacks may be a typing error. */
const CLOSE_SCORE = 0.9;

export interface LookupCandidate {
  geneId: string;
  symbol: string;
  fullName: string;
  /** The dictionary's name that matched, and its kind. */
  matchedName: string;
  kind: NameKind;
  /**
   * `exact` disregards case, marks and the spelling of Greek letters. `id` is the gene with that Entrez Gene ID, and
   * `date` one with a name that a spreadsheet turns into that date.
   */
  match: 'exact' | 'id' | 'date' | 'near';
  /** The similarity of a near match, and 1 for the others. */
  score: number;
}

export interface LookupResult {
  name: string;
  /**
   * `unique` or `ambiguous` when one gene or several have the name, `date` when a spreadsheet may have made it out of
   * a symbol, `near` when there are only similar names.
   */
  status: 'unique' | 'ambiguous' | 'date' | 'near' | 'blocked' | 'unknown';
  /** Distinct genes, best first: all that have the name, then near matches while there are fewer than ten. */
  candidates: LookupCandidate[];
}

const matchers = new WeakMap<Dictionary, Partial<Record<Metric, Matcher>>>();

function nearMatches(dictionary: Dictionary, typed: string, mayBeMistyped: boolean): Match[] {
  const byMetric = matchers.get(dictionary) ?? {};
  matchers.set(dictionary, byMetric);
  const topTen = (metric: Metric): Match[] =>
    (byMetric[metric] ??= new Matcher(dictionary, metric, LEAST_NEAR_SCORE)).topTen(typed);
  const matches = topTen('folded-tfidf');
  if (!mayBeMistyped || matches[0]?.score >= CLOSE_SCORE) return matches;
  return [...matches, ...topTen('jaro')].sort((a, b) => b.score - a.score);
}

/**
 * A name that the user added comes first, then a current symbol typed just so, and the name of a function last. Among
 * the rest, kind and spelling weigh against the log of the citations, so that p21 is CDKN1A, whose alias is P21, before
 * an obscure gene with alias p21.
 */
function preference(dictionary: Dictionary, name: number, typed: string): number {
  const kind = dictionary.nameKind(name);
  const text = dictionary.names.at(name);
  const tier = kind === 'added' ? 2 : kind === 'function' ? -1 : Number(kind === 'symbol' && text === typed);
  const official = kind === 'symbol' || kind === 'name';
  const agreement = Number(text === typed) + Number(text.toLowerCase() === typed.toLowerCase());
  return 100 * tier + 2 * Number(official) + agreement + Math.log1p(dictionary.citations(dictionary.nameGenes[name]));
}

function exactNames(dictionary: Dictionary, spellings: string[]): number[] {
  return spellings
    .flatMap((typed) =>
      dictionary.namesWithKey(nameKey(typed)).map((name) => ({ name, rank: preference(dictionary, name, typed) })),
    )
    .sort((a, b) => b.rank - a.rank || a.name - b.name)
    .map(({ name }) => name);
}

/** The genes that `name` may stand for. */
export function lookupName(dictionary: Dictionary, name: string): LookupResult {
  if (name.length > MAX_LOOKUP_LENGTH) {
    throw new InputError(`"${name.slice(0, 30)}…" is too long for a name (limit ${MAX_LOOKUP_LENGTH} characters)`);
  }
  const typed = toAscii(name).trim();
  const key = nameKey(typed);
  if (dictionary.isBlocked(key)) return { name, status: 'blocked', candidates: [] };

  const byGene = new Map<number, LookupCandidate>();
  const offer = (matched: number, match: LookupCandidate['match'], score: number = 1): void => {
    const gene = dictionary.nameGenes[matched];
    const matchedName = dictionary.names.at(matched);
    if (byGene.has(gene) || dictionary.isBlocked(key, gene) || dictionary.isBlocked(nameKey(matchedName), gene)) return;
    byGene.set(gene, {
      geneId: dictionary.geneId(gene),
      symbol: dictionary.symbol(gene),
      fullName: dictionary.fullName(gene),
      matchedName,
      kind: dictionary.nameKind(matched),
      match,
      score,
    });
  };
  const result = (status: LookupResult['status']): LookupResult => ({ name, status, candidates: [...byGene.values()] });

  const exact = exactNames(dictionary, [typed]);
  for (const matched of exact) offer(matched, 'exact');
  const isNumber = /^\d+$/.test(typed);
  const numbered = isNumber ? dictionary.findGene(typed) : -1;
  if (numbered >= 0) offer(dictionary.nameStarts[numbered], 'id');
  const exactGenes = byGene.size;
  const date = readAsDate(typed);
  for (const matched of exactNames(dictionary, date?.symbols ?? [])) offer(matched, 'date');
  if (byGene.size > exactGenes || (date?.certain && exactGenes === 0)) return result('date');

  for (const near of isNumber ? [] : nearMatches(dictionary, typed, exact.length === 0)) {
    if (byGene.size < TOP) offer(near.name, 'near', near.score);
  }
  if (exactGenes > 0) return result(exactGenes === 1 ? 'unique' : 'ambiguous');
  if (exact.length > 0) return result('blocked');
  return result(byGene.size > 0 ? 'near' : 'unknown');
}
