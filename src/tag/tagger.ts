import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { type ScoredSegment, SegmentLabels } from '../learn/crf/segments.js';
import { pooled } from '../text/pool.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { balanceBrackets, type TokenRange } from './brackets.js';
import { Chain } from './chain.js';
import { FeatureSet } from './feature-set.js';
import { Screen } from './screen.js';
import { FAMILY, GENE, type TaggerDesign, type TaggerModel } from './tagger-model.js';

const LEAST_LIKELY_SPAN = 0.02;

/** Tokens with the probabilities that exactly they name a gene, or a family or domain. */
export interface TaggedSpan extends TokenRange {
  gene: number;
  family: number;
}

export interface Tagging {
  /** In order of first and then last token. They may overlap. */
  spans: TaggedSpan[];
  /** For each token, the probability that it lies in any name. */
  inName: Float32Array;
  /** The sum of `inName`. */
  namedTokens: number;
}

export function labelsOf({ encoding, families }: TaggerDesign): SegmentLabels {
  return new SegmentLabels(encoding, families ? 2 : 1);
}

/** Of spans with the same tokens, the likeliest stays. */
function distinctInOrder(spans: TaggedSpan[]): TaggedSpan[] {
  const order = (a: TaggedSpan, b: TaggedSpan): number => a.first - b.first || a.last - b.last;
  if (spans.every((span, i) => i === 0 || order(spans[i - 1], span) < 0)) return spans;
  spans.sort((a, b) => order(a, b) || b.gene + b.family - a.gene - a.family);
  return spans.filter((span, i) => i === 0 || order(spans[i - 1], span) !== 0);
}

export class Tagger {
  private readonly features: FeatureSet;
  private readonly labels: SegmentLabels;
  private readonly chains: Chain[];
  private readonly design: TaggerDesign;
  private readonly screens: Screen[];
  private readonly doubtful = new Uint8Array(MAX_SENTENCE_TOKENS).fill(1);
  private readonly positions = new Int32Array(MAX_SENTENCE_TOKENS);

  constructor({ header, arrays }: TaggerModel, dictionary?: Dictionary) {
    this.features = new FeatureSet(header, dictionary);
    this.labels = labelsOf(header);
    this.design = header;
    this.screens = header.leastScores
      ? header.directions.map((_, i) => new Screen(this.labels, arrays[`edges/${i}`] as Float64Array))
      : [];
    this.chains = header.directions.map((direction, i) => {
      const [slots, edges] = [arrays[`slots/${i}`] as Int32Array, arrays[`edges/${i}`] as Float64Array];
      return new Chain(this.features, this.labels, direction === 'backward', slots, edges);
    });
  }

  tag(tokens: Tokens, hits: readonly NameHit[] = []): Tagging {
    const { sentenceStarts } = tokens;
    const tagging: Tagging = { spans: [], inName: pooled(Float32Array, tokens.count), namedTokens: 0 };
    const listed = this.features.listedNames(tokens, hits);
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      const start = sentenceStarts[sentence - 1];
      const length = sentenceStarts[sentence] - start;
      for (let c = 0; c < this.chains.length; c++) {
        if (!this.scoreSentence(c, tokens, listed, start, length)) continue;
        // The lattice starts and ends outside names, so each run of doubtful tokens is a sequence of its own.
        for (let from = 0, to = 0; from < length; from = ++to) {
          while (to < length && this.doubtful[to] === 1) to++;
          if (to === from) continue;
          this.chains[c].read(from, to);
          this.readLattice(this.chains[c], tokens, start + from, tagging);
        }
      }
    }
    tagging.spans = distinctInOrder(tagging.spans);
    return tagging;
  }

  /** Fills the chain's sums and `doubtful`. False where no token is doubtful. */
  private scoreSentence(c: number, tokens: Tokens, listed: Int32Array, start: number, length: number): boolean {
    const { doubtful, positions } = this;
    const { leastScores } = this.design;
    const chain = this.chains[c];
    chain.sumWords(tokens, start, length);
    if (leastScores) this.screens[c].mark(chain.tokenSums, 0, length, leastScores.words, doubtful);
    let count = 0;
    for (let t = 0; t < length; t++) {
      positions[count] = t;
      count += doubtful[t] | +(listed[start + t] !== 0);
    }
    if (count === 0) return false;
    this.features.describeSentence(tokens, listed, start, length);
    chain.addContext(positions, count);
    for (let from = 0, last = 0; leastScores && last < count; last++) {
      if (last + 1 < count && positions[last + 1] === positions[last] + 1) continue;
      this.screens[c].mark(chain.tokenSums, positions[from], positions[last] + 1, leastScores.all, doubtful);
      from = last + 1;
    }
    return true;
  }

  private readLattice(chain: Chain, tokens: Tokens, start: number, tagging: Tagging): void {
    const { spans, inName } = tagging;
    const { lattice, backward } = chain;
    const { alpha, beta, length } = lattice;
    const { labelCount } = lattice.topology;
    const { classOf } = this.labels;
    const origin = backward ? start + length - 1 : start;
    const step = backward ? -1 : 1;
    for (let t = 0, at = 0; t < length; t++, at += labelCount) {
      let inside = 0;
      for (let label = 1; label < labelCount; label++)
        if (classOf[label] >= 0) inside += alpha[at + label] * beta[at + label];
      inName[origin + step * t] += inside / this.chains.length;
      tagging.namedTokens += inside / this.chains.length;
    }
    for (const { first, last, probabilities } of this.decode(chain)) {
      const range = balanceBrackets(tokens, {
        first: origin + step * (backward ? last : first),
        last: origin + step * (backward ? first : last),
      });
      if (!range) continue;
      spans.push({
        first: range.first,
        last: range.last,
        gene: probabilities[GENE],
        family: this.design.families ? probabilities[FAMILY] : 0,
      });
    }
  }

  private decode({ lattice }: Chain): ScoredSegment[] {
    const likely = this.labels.likelySegments(lattice, LEAST_LIKELY_SPAN);
    if (this.design.decoding === 'likely-spans') return likely;
    const best = this.labels.segmentsOf(lattice.viterbi());
    return likely.filter(({ first, last }) => best.some((segment) => segment.first === first && segment.last === last));
  }
}
