import type { Dictionary } from '../dictionary/dictionary.js';
import type { NameHit } from '../dictionary/scan.js';
import { type ScoredSegment, SegmentLabels } from '../learn/crf/segments.js';
import { MAX_SENTENCE_TOKENS, type Tokens } from '../text/tokens.js';
import { balanceBrackets, type TokenRange } from './brackets.js';
import { Chain } from './chain.js';
import { FeatureSet } from './feature-set.js';
import { Screen } from './screen.js';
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
  private readonly design: TaggerDesign;
  private readonly screens?: Screen[];
  private readonly doubtful = new Uint8Array(MAX_SENTENCE_TOKENS).fill(1);

  constructor({ header, arrays }: TaggerModel, dictionary?: Dictionary) {
    this.features = new FeatureSet(header, dictionary);
    this.labels = labelsOf(header);
    this.design = header;
    const { leastWordScore } = header;
    if (leastWordScore !== undefined) {
      this.screens = header.directions.map(
        (_, i) => new Screen(this.labels, arrays[`edges/${i}`] as Float64Array, leastWordScore),
      );
    }
    this.chains = header.directions.map((direction, i) => {
      const [slots, edges] = [arrays[`slots/${i}`] as Int32Array, arrays[`edges/${i}`] as Float64Array];
      return new Chain(this.features, this.labels, direction === 'backward', slots, edges);
    });
  }

  tag(tokens: Tokens, hits: readonly NameHit[] = []): Tagging {
    const { sentenceStarts } = tokens;
    const { doubtful } = this;
    const tagging: Tagging = { spans: [], inName: new Float32Array(tokens.count) };
    const listed = this.features.listedNames(tokens, hits);
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      const start = sentenceStarts[sentence - 1];
      const length = sentenceStarts[sentence] - start;
      let described = false;
      for (let c = 0; c < this.chains.length; c++) {
        const chain = this.chains[c];
        chain.sumWords(tokens, start, length);
        this.screens?.[c].mark(chain.tokenSums, length, doubtful);
        // The lattice starts and ends outside names, so each run of doubtful tokens is a sequence of its own.
        for (let from = 0, to = 0; from < length; from = ++to) {
          while (to < length && (doubtful[to] === 1 || listed[start + to] !== 0)) to++;
          if (to === from) continue;
          if (!described) this.features.describeSentence(tokens, listed, start, length);
          described = true;
          chain.lattice.length = 0;
          for (let read = 0; read < to - from; read++) chain.read(chain.backward ? to - 1 - read : from + read);
          this.readLattice(chain, tokens, start + from, tagging);
        }
      }
    }
    const found = tagging.spans.sort(
      (a, b) => a.first - b.first || a.last - b.last || b.gene + b.family - a.gene - a.family,
    );
    tagging.spans = found.filter(
      (span, i) => i === 0 || span.first !== found[i - 1].first || span.last !== found[i - 1].last,
    );
    return tagging;
  }

  private readLattice(chain: Chain, tokens: Tokens, start: number, { spans, inName }: Tagging): void {
    const { lattice, backward } = chain;
    lattice.backward();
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
