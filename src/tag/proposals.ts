/** Chooses the spans that are worth matching: the tagger's, and dictionary names that it does not rule out. */
import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import type { Annotation } from '../formats/document.js';
import { splitComposite, widenToComposite } from '../text/composites.js';
import { sortFew } from '../text/sort.js';
import type { Span } from '../text/span.js';
import { tokensOfSpan, type Tokens } from '../text/tokens.js';
import { balanceBrackets } from './brackets.js';
import type { TaggedSpan, Tagging } from './tagger.js';

export interface ProposalSettings {
  /** Also propose dictionary names, and repeats of a likely name, where the tagger is doubtful. */
  dictionaryHits: boolean;
  composites: boolean;
  /** A span that is no dictionary name must be this likely. */
  leastProbability: number;
}

export interface Proposal extends Span, TaggedSpan {
  /** The names that it stands for: its own text, or the parts of a composite. */
  names: string[];
  /** The mean probability of its tokens that they lie in any name. */
  inName: number;
  /** The probability of the likeliest span that overlaps it and reaches beyond it. */
  outer: number;
  /** The probability that it lies in a longer name of a family or domain. */
  outerFamily: number;
  /** The probability of the likeliest span inside it. */
  inner: number;
  /** Whether a longer dictionary name covers it. */
  nested: boolean;
  /** The probability of a gene span that is just this name and another, as the fusion EWSR1-FLI1 is. */
  paired: number;
  /** Whether it is a name that the user added. */
  added: boolean;
}

/** A dictionary name needs only this probability of being a gene. */
const LEAST_LISTED = 0.03;
/** A single word needs only this share of the least probability. It is quick to match, and the model may know it. */
const ONE_WORD_SHARE = 0.3;
const SPREADS_FROM = 0.3;
const LEAST_PAIR = 0.15;
const MOST_PAIR_TOKENS = 6;

const SYMBOL = /^[A-Za-z](?=.*[A-Z0-9])[A-Za-z0-9-]{2,}$/;
const MAX_MENTION_LENGTH = 200;
/** How sure another tagger's mention is taken to be, at least. */
const GIVEN_PROBABILITY = 0.9;

export function likelihood({ gene, family }: { gene: number; family: number }): number {
  return gene + family;
}

export function meanInName(inName: Float32Array, first: number, last: number): number {
  let sum = 0;
  for (let t = first; t <= last; t++) sum += inName[t];
  return sum / (last - first + 1);
}

export class Proposer {
  private readonly proposals = new Map<number, Proposal>();

  constructor(
    private readonly tokens: Tokens,
    private readonly tagging: Tagging,
    private readonly hits: readonly NameHit[],
    private readonly settings: ProposalSettings,
  ) {}

  /** In order of position. They may overlap. */
  propose(dictionary: Dictionary): Proposal[] {
    const { tokens, tagging, settings } = this;
    const tagged = new Map<number, TaggedSpan>();
    const likelyTexts = new Set<string>();
    const likelyWords = new Set<number>();
    // A bit for each of them, which spares most tokens the look into the set.
    let likelyBits = 0;
    for (const span of tagging.spans) {
      tagged.set(this.idOf(span.first, span.last), span);
      if (likelihood(span) < settings.leastProbability * (span.first === span.last ? ONE_WORD_SHARE : 1)) continue;
      const proposal = this.add(span.first, span.last, span);
      if (span.gene < SPREADS_FROM) continue;
      if (span.first < span.last) likelyTexts.add(proposal.names[0]);
      else {
        likelyWords.add(tokens.types[span.first]);
        likelyBits |= 1 << tokens.types[span.first];
      }
    }
    for (const hit of this.hits) {
      const added = dictionary.isAddedKey(hit.keyHash);
      // Most hits are ordinary words, which the tagger has ruled out.
      const ruledOut = tagging.inName[hit.first] === 0 && tagging.inName[hit.last] === 0;
      if (!added && (!settings.dictionaryHits || (ruledOut && hit.first === hit.last))) continue;
      const range = hit.last > hit.first + 1 ? balanceBrackets(tokens, hit) : hit;
      if (!range) continue;
      const { first, last } = range;
      if (!added && tokens.ends[last] - tokens.starts[first] < 2) continue;
      const span = tagged.get(this.idOf(first, last));
      const text = this.textOf(first, last);
      // A symbol may be half of a pair that the tagger took for one name. Any other part of a name is seldom a gene.
      const likely =
        (span?.gene ?? 0) >= LEAST_LISTED ||
        (meanInName(tagging.inName, first, last) >= LEAST_PAIR && SYMBOL.test(text));
      if (added || (likely && /[A-Za-z]/.test(text)) || (last > first && likelyTexts.has(text)))
        this.add(first, last, span).added = added;
    }
    if (settings.dictionaryHits && likelyWords.size > 0) {
      const { types } = tokens;
      for (let t = 0; t < tokens.count; t++) {
        if (((likelyBits >>> types[t]) & 1) === 1 && likelyWords.has(types[t]))
          this.add(t, t, tagged.get(this.idOf(t, t)));
      }
    }
    const proposals = [...this.proposals.values()].filter(({ start, end }) => end - start <= MAX_MENTION_LENGTH);
    if (settings.composites) proposals.push(...this.composites(proposals, tagged));
    this.relate(sortFew(proposals, (a, b) => a.first - b.first || a.last - b.last));
    if (settings.composites) this.markPairs(proposals);
    return proposals;
  }

  /** Another tagger's mentions, as they are. Their offsets are into the folded text. */
  adopt(mentions: readonly Annotation[]): Proposal[] {
    return mentions.flatMap(({ start, end, kind }) => {
      const { first, last } = tokensOfSpan(this.tokens, { start, end });
      if (kind === 'other' || end <= start || last < first) return [];
      const sure = kind === 'gene' ? { gene: GIVEN_PROBABILITY, family: 0 } : { gene: 0, family: GIVEN_PROBABILITY };
      const text = this.tokens.text.slice(start, Math.min(end, start + MAX_MENTION_LENGTH)).trim();
      const parts = this.settings.composites ? splitComposite(text) : [];
      const whole = { ...this.create(first, last, sure), start, end, names: [text], inName: 1 };
      return parts.length > 0 ? [whole, { ...whole, names: parts }] : [whole];
    });
  }

  private idOf(first: number, last: number): number {
    return first * 512 + last - first;
  }

  private textOf(first: number, last: number): string {
    return this.tokens.text.slice(this.tokens.starts[first], this.tokens.ends[last]);
  }

  private create(first: number, last: number, tagged?: { gene: number; family: number }): Proposal {
    return {
      start: this.tokens.starts[first],
      end: this.tokens.ends[last],
      first,
      last,
      gene: tagged?.gene ?? 0,
      family: tagged?.family ?? 0,
      names: [this.textOf(first, last)],
      inName: meanInName(this.tagging.inName, first, last),
      outer: 0,
      outerFamily: 0,
      inner: 0,
      nested: false,
      paired: 0,
      added: false,
    };
  }

  private add(first: number, last: number, tagged?: TaggedSpan): Proposal {
    let proposal = this.proposals.get(this.idOf(first, last));
    if (!proposal) this.proposals.set(this.idOf(first, last), (proposal = this.create(first, last, tagged)));
    return proposal;
  }

  /** A composite is as likely as the likeliest span that it grew from, or all of it. */
  private composites(seeds: readonly Proposal[], tagged: Map<number, TaggedSpan>): Proposal[] {
    const found = new Map<number, Proposal>();
    for (const seed of seeds) {
      const wide = widenToComposite(this.tokens.text, seed);
      if (wide.start === seed.start && wide.end === seed.end && seed.first === seed.last) continue;
      let names = splitComposite(this.tokens.text.slice(wide.start, wide.end));
      const span = names.length > 0 ? wide : seed;
      if (names.length === 0 && wide.end - wide.start > seed.end - seed.start) names = splitComposite(seed.names[0]);
      if (names.length === 0) continue;
      const { first, last } = tokensOfSpan(this.tokens, span);
      const id = this.idOf(first, last);
      const composite = found.get(id) ?? { ...this.create(first, last, tagged.get(id)), names };
      if (likelihood(seed) > likelihood(composite)) Object.assign(composite, { gene: seed.gene, family: seed.family });
      composite.inName = Math.max(composite.inName, seed.inName);
      found.set(id, composite);
    }
    return [...found.values()];
  }

  /** Fills in each proposal's rivals. All three lists are in order of first token. */
  private relate(proposals: readonly Proposal[]): void {
    const { hits } = this;
    const { spans } = this.tagging;
    let firstSpan = 0;
    let firstHit = 0;
    for (const proposal of proposals) {
      const { first, last } = proposal;
      while (firstSpan < spans.length && spans[firstSpan].last < first) firstSpan++;
      while (firstHit < hits.length && hits[firstHit].last < first) firstHit++;
      for (let i = firstSpan; i < spans.length && spans[i].first <= last; i++) {
        const span = spans[i];
        if (span.last < first || (span.first === first && span.last === last)) continue;
        if (span.first >= first && span.last <= last) proposal.inner = Math.max(proposal.inner, likelihood(span));
        else {
          proposal.outer = Math.max(proposal.outer, likelihood(span));
          proposal.outerFamily += span.family;
        }
      }
      for (let i = firstHit; i < hits.length && hits[i].first <= first; i++) {
        proposal.nested ||= hits[i].last >= last && hits[i].last - hits[i].first > last - first;
      }
    }
  }

  /** The halves of a fusion or pair take over what the tagger believes of the whole. */
  private markPairs(proposals: readonly Proposal[]): void {
    const { text, starts } = this.tokens;
    const isSymbol = (half?: Proposal): half is Proposal => half !== undefined && SYMBOL.test(half.names[0]);
    for (const whole of proposals) {
      if (whole.gene < LEAST_PAIR || whole.last - whole.first > MOST_PAIR_TOKENS) continue;
      for (let joint = whole.first + 1; joint < whole.last; joint++) {
        if (!'-/:'.includes(text[starts[joint]])) continue;
        const halves = [
          this.proposals.get(this.idOf(whole.first, joint - 1)),
          this.proposals.get(this.idOf(joint + 1, whole.last)),
        ];
        if (!halves.every(isSymbol)) continue;
        for (const half of halves) {
          half.paired = Math.max(half.paired, whole.gene);
          Object.assign(half, {
            gene: Math.min(1, half.gene + whole.gene),
            nested: false,
            outer: Math.max(0, half.outer - whole.gene),
          });
        }
      }
    }
  }
}
