/** TFIDF and softTFIDF (Cohen, Ravikumar and Fienberg 2003) against every name of a dictionary. */
import type { Dictionary } from '../dictionary/dictionary.js';
import {
  BOUND_BITS,
  BOUND_STEPS,
  COUNT_BITS,
  COUNT_WEIGHTS,
  MAX_COUNT,
  REPEATS,
  signatureBit,
  type TermVector,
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
  token: number;
  /** Under a soft metric. */
  neighbours?: Neighbours;
  /** The signature bits of the token, or of all its neighbours. 0 where no name can match it. */
  signature: number;
}

export class Matcher {
  private readonly index: TokenIndex;
  private readonly tokenize: (name: string) => string[];
  /** Under a soft metric. */
  private readonly neighbours?: BoundedCache<Neighbours>;

  /** Scores under `floor` count as no match. A floor of 0.3 makes the search several times quicker. */
  constructor(
    private readonly dictionary: Dictionary,
    metric: Metric,
    private readonly floor: number = 0,
  ) {
    const { tokenization, similarity }: { tokenization: Tokenization; similarity?: Similarity } = METRIC_PARTS[metric];
    this.index = dictionary.tokenIndex(tokenization);
    this.tokenize = TOKENIZATIONS[tokenization];
    this.neighbours = similarity && new BoundedCache(NEIGHBOURS_REMEMBERED, neighbourFinder(this.index, similarity));
  }

  /** Up to ten distinct genes, best first. Of equal scores, the gene with the lower ID comes first. */
  topTen(text: string): Match[] {
    return this.topTenOfVector(this.index.vectorOf(this.tokenize(text)));
  }

  topTenOfVector(vector: TermVector): Match[] {
    const query = this.rarestFirst(vector);
    const top: Match[] = [];
    for (let rank = 0; rank < query.length; rank++) {
      const { token, neighbours } = query[rank];
      if (!neighbours) this.searchPostings(token, query, rank, top);
      else for (const neighbour of neighbours.keys()) this.searchPostings(neighbour, query, rank, top);
    }
    return top;
  }

  /** The tokens that some name can match. */
  private rarestFirst({ terms, tokens, weights }: TermVector): QueryToken[] {
    const query: QueryToken[] = [];
    for (let i = 0; i < terms.length; i++) {
      const token = tokens[i];
      const neighbours = this.neighbours?.get(terms[i]);
      let signature = token < 0 ? 0 : signatureBit(token);
      if (neighbours) for (const neighbour of neighbours.keys()) signature |= signatureBit(neighbour);
      if (signature === 0) continue;
      const rarity = this.index.rarity(token);
      let at = query.length;
      for (; at > 0 && query[at - 1].rarity < rarity; at--) query[at] = query[at - 1];
      query[at] = { weight: weights[i], rarity, token, neighbours, signature };
    }
    return query;
  }

  /**
   * Scores the names that have `token` and might reach the top ten. Names that match a rarer query token were met
   * before. Vectors have length 1, so any other name, in which this token weighs w, scores at most
   *     weight · w + restNorm · √(1 − w²)
   * Under an exact metric, a name without repeats weighs its tokens by their rarities alone, and scores at most
   *     w · (weight + Σ restWeight · restRarity / rarity)
   */
  private searchPostings(token: number, query: QueryToken[], rank: number, top: Match[]): void {
    const { postings, postingStarts } = this.index;
    const { weight, rarity } = query[rank];
    const soft = this.neighbours !== undefined;
    const step = weight / BOUND_STEPS;
    let restSquares = 0;
    let restSignature = 0;
    for (let i = rank + 1; i < query.length; i++) {
      restSquares += query[i].weight * query[i].weight;
      restSignature |= query[i].signature;
    }
    const restNorm = Math.sqrt(restSquares);
    let needed = this.scoreNeeded(top);
    if (Math.sqrt(restSquares + weight * weight) < needed) return;
    const end = postingStarts[token + 1];
    for (let at = postingStarts[token]; at < end; at++) {
      const bound = postings[at] & BOUND_STEPS;
      const lacking = needed - step * bound;
      if (restNorm * REMAINDERS[bound] < lacking) {
        // The bound has one peak. Once it falls with w, all lighter postings are out too.
        if (bound * restNorm < weight * BOUND_STEPS * REMAINDERS[bound] * 0.9) return;
        continue;
      }
      if (lacking > 0) {
        // Both bounds, over only the tokens that the name may have.
        const signature = this.index.signatureAt(at);
        if ((signature & restSignature) === 0) continue;
        let squares = 0;
        let products = 0;
        for (let i = rank + 1; i < query.length; i++) {
          if ((query[i].signature & signature) === 0) continue;
          squares += query[i].weight * query[i].weight;
          products += query[i].weight * query[i].rarity;
        }
        if (squares * REMAINDERS[bound] * REMAINDERS[bound] < lacking * lacking) continue;
        if (!soft && (signature & REPEATS) === 0 && bound * products < lacking * rarity * BOUND_STEPS) continue;
      }
      const name = postings[at] >>> BOUND_BITS;
      const exact = soft ? this.softScore(query, name) : this.dotProduct(query, name);
      if (exact < needed) continue;
      const score = Math.min(1, Math.round(exact * SCORE_STEPS) / SCORE_STEPS);
      if (score > 0 && score >= this.floor) offer(top, this.dictionary.nameGenes[name], name, score);
      needed = this.scoreNeeded(top);
    }
  }

  private scoreNeeded(top: Match[]): number {
    return (top.length === TOP ? top[TOP - 1].score : this.floor) - 2 / SCORE_STEPS;
  }

  private dotProduct(query: QueryToken[], name: number): number {
    const { vectors, vectorStarts, inverseNorms } = this.index;
    const inverseNorm = inverseNorms[name];
    let sum = 0;
    for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
      for (let i = 0; i < query.length; i++) {
        if (query[i].token === vectors[at] >>> COUNT_BITS)
          sum += query[i].weight * query[i].rarity * COUNT_WEIGHTS[vectors[at] & MAX_COUNT];
      }
    }
    return sum * inverseNorm;
  }

  /** Pairs tokens off, most similar first, using each once. */
  private softScore(query: QueryToken[], name: number): number {
    const { vectors, vectorStarts, inverseNorms, rarities } = this.index;
    const pairs: { left: QueryToken; right: number; similarity: number; product: number }[] = [];
    for (const left of query) {
      for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
        const right = vectors[at] >>> COUNT_BITS;
        const similarity = left.neighbours?.get(right);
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
