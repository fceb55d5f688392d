/** TFIDF and softTFIDF (Cohen, Ravikumar and Fienberg 2003) against every name of a dictionary. */
import type { Dictionary } from '../dictionary/dictionary.js';
import {
  BOUND_BITS,
  BOUND_STEPS,
  COUNT_BITS,
  COUNT_WEIGHTS,
  countTokens,
  MAX_COUNT,
  signatureBit,
  type TokenIndex,
  type Tokenization,
  TOKENIZATIONS,
} from '../dictionary/token-index.js';
import { BoundedCache } from '../text/bounded-cache.js';
import { neighbourFinder, type Neighbours, type Similarity } from './neighbours.js';

const METRIC_PARTS = {
  tfidf: { tokenization: 'preprocessed' },
  jaro: { tokenization: 'plain', similarity: 'jaro' },
  'jaro-winkler': { tokenization: 'plain', similarity: 'jaro-winkler' },
  /** TFIDF over stems, with spelling, Greek letters and numerals folded. */
  'folded-tfidf': { tokenization: 'terms' },
} satisfies Record<string, { tokenization: Tokenization; similarity?: Similarity }>;
export type Metric = keyof typeof METRIC_PARTS;
export const METRICS = Object.keys(METRIC_PARTS) as Metric[];

export const TOP = 10;
/** Scores are rounded to six places, so that the order of additions cannot break a tie. */
const SCORE_STEPS = 1e6;
const NEIGHBOURS_REMEMBERED = 20_000;
/** The most that a name's other tokens can weigh together, by the bound on one token's weight. */
const REMAINDERS = Float64Array.from({ length: BOUND_STEPS + 1 }, (_, bound) =>
  Math.sqrt(1 - (Math.max(0, bound - 1) / BOUND_STEPS) ** 2),
);

/** A gene, its best name and that name's score. */
export interface Match {
  gene: number;
  name: number;
  score: number;
}

interface QueryToken {
  weight: number;
  rarity: number;
  neighbours: Neighbours;
  /** The signature bits of all its neighbours. */
  signature: number;
}

export class Matcher {
  private readonly index: TokenIndex;
  private readonly tokenize: (name: string) => string[];
  private readonly soft: boolean;
  private readonly neighbours: BoundedCache<Neighbours>;
  /** The query's weight for each dictionary token, for the exact metrics. Zero between searches. */
  private readonly queryWeights: Float64Array;

  /** Scores under `floor` count as no match. A floor of 0.3 makes the search several times quicker. */
  constructor(
    private readonly dictionary: Dictionary,
    metric: Metric,
    private readonly floor: number = 0,
  ) {
    const { tokenization, similarity }: { tokenization: Tokenization; similarity?: Similarity } = METRIC_PARTS[metric];
    const index = (this.index = dictionary.tokenIndex(tokenization));
    const itself = (token: string): Neighbours => {
      const id = index.find(token);
      return new Map(id < 0 ? [] : [[id, 1]]);
    };
    this.tokenize = TOKENIZATIONS[tokenization];
    this.soft = similarity !== undefined;
    this.neighbours = new BoundedCache(NEIGHBOURS_REMEMBERED, similarity ? neighbourFinder(index, similarity) : itself);
    this.queryWeights = new Float64Array(index.rarities.length);
  }

  /** Up to ten distinct genes, best first. Of equal scores, the gene with the lower ID comes first. */
  topTen(text: string): Match[] {
    return this.topTenOfTokens(this.tokenize(text));
  }

  topTenOfTokens(tokens: readonly string[]): Match[] {
    const query = this.weigh(tokens);
    const rarestFirst = query.filter(({ neighbours }) => neighbours.size > 0).sort((a, b) => b.rarity - a.rarity);
    const top: Match[] = [];
    this.markQuery(query, 1);
    rarestFirst.forEach(({ weight, neighbours }, rank) => {
      for (const token of neighbours.keys())
        this.searchPostings(token, weight, rarestFirst.slice(rank + 1), query, top);
    });
    this.markQuery(query, 0);
    return top;
  }

  private weigh(tokens: readonly string[]): QueryToken[] {
    const query: QueryToken[] = [];
    let squares = 0;
    for (const [token, count] of countTokens(tokens)) {
      const neighbours = this.neighbours.get(token);
      let rarity = this.index.rarity(-1);
      let signature = 0;
      neighbours.forEach((similarity, id) => {
        if (similarity === 1) rarity = this.index.rarity(id);
        signature |= signatureBit(id);
      });
      const weight = COUNT_WEIGHTS[count] * rarity;
      squares += weight * weight;
      query.push({ weight, rarity, neighbours, signature });
    }
    for (const token of query) token.weight /= Math.sqrt(squares) || 1;
    return query;
  }

  private markQuery(query: QueryToken[], factor: number): void {
    if (this.soft) return;
    for (const { weight, neighbours } of query) {
      for (const token of neighbours.keys()) this.queryWeights[token] = factor * weight * this.index.rarities[token];
    }
  }

  /**
   * Scores the names that have `token` and might reach the top ten. Names that match a rarer query token were met
   * before. Vectors have length 1, so any other name, in which this token weighs w, scores at most
   *     weight · w + restNorm · √(1 − w²)
   */
  private searchPostings(token: number, weight: number, rest: QueryToken[], query: QueryToken[], top: Match[]): void {
    const { postings, postingStarts, signatures } = this.index;
    const step = weight / BOUND_STEPS;
    const restNorm = Math.sqrt(squaredWeights(rest, -1));
    let restSignature = 0;
    for (const { signature } of rest) restSignature |= signature;
    const end = postingStarts[token + 1];
    let needed = this.scoreNeeded(top);
    for (let at = postingStarts[token]; at < end; at++) {
      const bound = postings[at] & BOUND_STEPS;
      const lacking = needed - step * bound;
      if (restNorm * REMAINDERS[bound] < lacking) {
        // The bound has one peak. Once it falls with w, all lighter postings are out too.
        if (bound * restNorm < weight * BOUND_STEPS * REMAINDERS[bound] * 0.9) return;
        continue;
      }
      const name = postings[at] >>> BOUND_BITS;
      // The same bound, over only the tokens that the name may have.
      const shared = signatures[name] & restSignature;
      if (lacking > 0 && (shared === 0 || squaredWeights(rest, shared) * REMAINDERS[bound] ** 2 < lacking ** 2))
        continue;
      const exact = this.soft ? this.softScore(query, name) : this.dotProduct(name);
      if (exact < needed) continue;
      const score = Math.min(1, Math.round(exact * SCORE_STEPS) / SCORE_STEPS);
      if (score > 0 && score >= this.floor) offer(top, this.dictionary.nameGenes[name], name, score);
      needed = this.scoreNeeded(top);
    }
  }

  private scoreNeeded(top: Match[]): number {
    return (top.length === TOP ? top[TOP - 1].score : this.floor) - 2 / SCORE_STEPS;
  }

  private dotProduct(name: number): number {
    const { vectors, vectorStarts, inverseNorms } = this.index;
    let sum = 0;
    for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
      sum += this.queryWeights[vectors[at] >>> COUNT_BITS] * COUNT_WEIGHTS[vectors[at] & MAX_COUNT];
    }
    return sum * inverseNorms[name];
  }

  /** Pairs tokens off, most similar first, using each once. */
  private softScore(query: QueryToken[], name: number): number {
    const { vectors, vectorStarts, inverseNorms, rarities } = this.index;
    const pairs: { left: QueryToken; right: number; similarity: number; product: number }[] = [];
    for (const left of query) {
      for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
        const right = vectors[at] >>> COUNT_BITS;
        const similarity = left.neighbours.get(right);
        if (similarity === undefined) continue;
        const product = left.weight * COUNT_WEIGHTS[vectors[at] & MAX_COUNT] * rarities[right];
        pairs.push({ left, right, similarity, product });
      }
    }
    if (pairs.length > 1) pairs.sort((a, b) => b.similarity - a.similarity || b.product - a.product);
    const used: (QueryToken | number)[] = [];
    let sum = 0;
    for (const { left, right, similarity, product } of pairs) {
      if (used.includes(left) || used.includes(right)) continue;
      used.push(left, right);
      sum += similarity * product;
    }
    return sum * inverseNorms[name];
  }
}

function squaredWeights(tokens: readonly QueryToken[], signature: number): number {
  let sum = 0;
  for (let i = 0; i < tokens.length; i++)
    if ((tokens[i].signature & signature) !== 0) sum += tokens[i].weight * tokens[i].weight;
  return sum;
}

/** Names are numbered gene by gene, so the lower name is also of the lower gene. */
function beats(score: number, name: number, other: Match): boolean {
  return score > other.score || (score === other.score && name < other.name);
}

function offer(top: Match[], gene: number, name: number, score: number): void {
  let at = 0;
  while (at < top.length && top[at].gene !== gene) at++;
  if (at === TOP) at--;
  if (at < top.length && !beats(score, name, top[at])) return;
  for (; at > 0 && beats(score, name, top[at - 1]); at--) top[at] = top[at - 1];
  top[at] = { gene, name, score };
}
