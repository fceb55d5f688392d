import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { type ScoredSegment, SegmentLabels } from '../learn/crf/segments.js';
import type { Tokens } from '../text/tokens.js';
import { balanceBrackets, type TokenRange } from './brackets.js';
import { Chain } from './chain.js';
import { FeatureSet } from './feature-set.js';
import { FAMILY, GENE, type TaggerDesign, type TaggerModel } from './tagger-model.js';

const LEAST_LIKELY_SPAN = 0.01;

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
}

export function labelsOf({ encoding, families }: TaggerDesign): SegmentLabels {
  return new SegmentLabels(encoding, families ? 2 : 1);
}

export class Tagger {
  private readonly features: FeatureSet;
  private readonly labels: SegmentLabels;
  private readonly chains: Chain[];
  private readonly bestPathOnly: boolean;

  constructor({ header, arrays }: TaggerModel, dictionary?: Dictionary) {
    this.features = new FeatureSet(header, dictionary);
    this.labels = labelsOf(header);
    this.bestPathOnly = header.decoding === 'best-path';
    this.chains = header.directions.map((direction, i) => {
      const [slots, edges] = [arrays[`slots/${i}`] as Int32Array, arrays[`edges/${i}`] as Float64Array];
      return new Chain(this.features, this.labels, direction === 'backward', slots, edges);
    });
  }

  tag(tokens: Tokens, hits: readonly NameHit[] = []): Tagging {
    const found: TaggedSpan[] = [];
    const inName = new Float32Array(tokens.count);
    for (const chain of this.chains) chain.learnWords(tokens.vocabulary);
    this.features.describeSentences(tokens, hits, (start, length) => {
      for (const chain of this.chains) {
        const { lattice, backward } = chain;
        const tokenAt = (t: number): number => start + (backward ? length - 1 - t : t);
        chain.score(tokens, start, length);
        lattice.forwardBackward();
        const { labelCount } = lattice.topology;
        const { classOf } = this.labels;
        for (let t = 0, at = 0; t < length; t++, at += labelCount) {
          let inside = 0;
          for (let label = 1; label < labelCount; label++)
            if (classOf[label] >= 0) inside += lattice.alpha[at + label] * lattice.beta[at + label];
          inName[tokenAt(t)] += inside / this.chains.length;
        }
        for (const { first, last, probabilities } of this.decode(chain)) {
          const range = balanceBrackets(tokens, {
            first: tokenAt(backward ? last : first),
            last: tokenAt(backward ? first : last),
          });
          if (range)
            found.push({
              first: range.first,
              last: range.last,
              gene: probabilities[GENE],
              family: probabilities[FAMILY] ?? 0,
            });
        }
      }
    });
    found.sort((a, b) => a.first - b.first || a.last - b.last || b.gene + b.family - a.gene - a.family);
    const spans = found.filter(
      (span, i) => i === 0 || span.first !== found[i - 1].first || span.last !== found[i - 1].last,
    );
    return { spans, inName };
  }

  private decode({ lattice }: Chain): ScoredSegment[] {
    const likely = this.labels.likelySegments(lattice, LEAST_LIKELY_SPAN);
    if (!this.bestPathOnly) return likely;
    const best = this.labels.segmentsOf(lattice.viterbi());
    return likely.filter(({ first, last }) => best.some((segment) => segment.first === first && segment.last === last));
  }
}
