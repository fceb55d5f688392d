import type { Dictionary } from '../dictionary/dictionary.js';
import { NameScanner } from '../dictionary/scan.js';
import type { Bc2gmSentence } from '../formats/bc2gm.js';
import type { Arrays } from '../formats/container.js';
import type { Document } from '../formats/document.js';
import type { LabelledSegment, SegmentLabels } from '../learn/crf/segments.js';
import { type CrfTraining, type CrfWeights, trainCrf, type TrainingSequence } from '../learn/crf/trainer.js';
import { WeightTable } from '../learn/crf/weight-table.js';
import { FeatureSet } from '../tag/feature-set.js';
import { labelsOf } from '../tag/tagger.js';
import { FAMILY, GENE, type TaggerDesign, type TaggerModel } from '../tag/tagger-model.js';
import { REACH } from '../tag/word-features.js';
import { FoldedText } from '../text/fold.js';
import {
  MAX_SENTENCE_TOKENS,
  tokenize,
  TOKENIZER_VERSION,
  type Tokens,
  tokensOfSpan,
  Vocabulary,
} from '../text/tokens.js';
import { TypeCache } from '../text/type-cache.js';

/** Features whose weights all stay under this are not stored. */
const LEAST_WEIGHT = 0.06;
const EVERY_POSITION = Int32Array.from({ length: MAX_SENTENCE_TOKENS }, (_, t) => t);

export interface TaggerTraining extends CrfTraining {
  /** A feature that the examples have less often is not stored, unless the base has it. */
  leastUses?: number;
}

export interface TaggerExample {
  document: Document;
  /** False for corpora such as BC2GM, whose genes may be families. */
  marksFamilies: boolean;
}

export function exampleOfSentence({ id, text, mentions }: Bc2gmSentence): TaggerExample {
  const annotations = mentions.map((mention) => ({ ...mention, kind: 'gene' as const, geneIds: [] }));
  return { document: { id, text, annotations }, marksFamilies: false };
}

/** The annotations as token ranges, the longest where they overlap. */
function segmentsOf({ document, marksFamilies }: TaggerExample, folded: FoldedText, tokens: Tokens): LabelledSegment[] {
  const taken = new Uint8Array(tokens.count);
  const names = (document.annotations ?? []).filter(({ kind }) => kind !== 'other');
  return names
    .sort((a, b) => b.end - b.start - (a.end - a.start))
    .flatMap((annotation) => {
      const { first, last } = tokensOfSpan(tokens, folded.toFolded(annotation));
      if (last < first || taken.subarray(first, last + 1).includes(1)) return [];
      taken.fill(1, first, last + 1);
      return [{ first, last, classes: marksFamilies ? [annotation.kind === 'gene' ? GENE : FAMILY] : [GENE, FAMILY] }];
    });
}

interface Sentence {
  /** For each token, its features' numbers. */
  featureStarts: Int32Array;
  features: Int32Array;
  segments: LabelledSegment[];
}

/** Numbers the features of labelled documents once, so that several taggers can be trained on parts of them. */
export class TaggerTrainer {
  private readonly hashes: number[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly labels: SegmentLabels;
  private readonly sentences: Sentence[][];

  /** The documents take turns with the dictionaries, so that the tagger suits them all. */
  constructor(
    private readonly design: TaggerDesign,
    examples: readonly TaggerExample[],
    dictionaries: readonly Dictionary[] = [],
  ) {
    this.labels = labelsOf(design);
    const readers = (dictionaries.length > 0 ? dictionaries : [undefined]).map((dictionary) => this.reader(dictionary));
    this.sentences = examples.map((example, i) => readers[i % readers.length](example));
  }

  /** Trains on the examples whose positions `include` accepts, from nothing or by going on from `base`. */
  train(settings: TaggerTraining, include: (example: number) => boolean = () => true, base?: TaggerModel): TaggerModel {
    const { topology } = this.labels;
    const sentences = this.sentences.filter((_, example) => include(example)).flat();
    const uses = new Int32Array(this.hashes.length);
    for (const { features } of sentences) for (let i = 0; i < features.length; i++) uses[features[i]]++;
    const arrays: Arrays = {};
    this.design.directions.forEach((direction, chain) => {
      const sequences = sentences.map((sentence) =>
        this.sequenceOf(direction === 'backward' ? reversed(sentence) : sentence),
      );
      const initial = this.initialWeights(chain, base);
      const { features, edges } = trainCrf(sequences, topology, initial, settings);
      uses.forEach((count, feature) => {
        if (count >= (settings.leastUses ?? 0)) return;
        const row = [feature * topology.labelCount, (feature + 1) * topology.labelCount];
        if (initial.features.subarray(...row).every((weight) => weight === 0)) features.fill(0, ...row);
      });
      arrays[`slots/${chain}`] = WeightTable.pack(this.hashes, features, topology.labelCount, LEAST_WEIGHT).slots;
      arrays[`edges/${chain}`] = edges;
    });
    return { header: { ...this.design, tokenizer: TOKENIZER_VERSION }, arrays };
  }

  private sequenceOf({ featureStarts, features, segments }: Sentence): TrainingSequence {
    const possible = this.design.families ? segments : segments.map((segment) => ({ ...segment, classes: [GENE] }));
    return { featureStarts, features, allowed: this.labels.allowedLabels(featureStarts.length - 1, possible) };
  }

  private initialWeights(chain: number, base?: TaggerModel): CrfWeights {
    const { labelCount, from } = this.labels.topology;
    const table = base && new WeightTable(base.arrays[`slots/${chain}`] as Int32Array, labelCount);
    const inherited = table?.hashes().map((hash) => ({ feature: this.numberOf(hash), row: table.find(hash) })) ?? [];
    const features = new Float32Array(this.hashes.length * labelCount);
    for (const { feature, row } of inherited) {
      for (let label = 1; table && label < labelCount; label++)
        features[feature * labelCount + label] = table.weightAt(row, label);
    }
    return {
      features,
      edges: (base?.arrays[`edges/${chain}`] as Float64Array | undefined) ?? new Float64Array(from.length),
    };
  }

  private numberOf(hash: number): number {
    let feature = this.numbers.get(hash);
    if (feature === undefined) this.numbers.set(hash, (feature = this.hashes.push(hash) - 1));
    return feature;
  }

  private reader(dictionary?: Dictionary): (example: TaggerExample) => Sentence[] {
    const featureSet = new FeatureSet(this.design, dictionary);
    const scanner = dictionary && new NameScanner(dictionary);
    const vocabulary = new Vocabulary();
    const wordFeatures = new TypeCache((word) => {
      const { slots, counts } = featureSet.describeWord(word);
      return slots.map((hashes, slot) => Array.from(hashes.subarray(0, counts[slot]), (hash) => this.numberOf(hash)));
    });
    return (example) => {
      const folded = new FoldedText(example.document.text, example.document);
      const tokens = tokenize(folded.text, vocabulary);
      const words = wordFeatures.of(vocabulary);
      const segments = segmentsOf(example, folded, tokens);

      const listed = featureSet.listedNames(tokens, scanner?.scan(tokens) ?? []);
      return tokens.sentenceStarts.slice(0, -1).map((start, sentence) => {
        const length = tokens.sentenceStarts[sentence + 1] - start;
        featureSet.describeSentence(tokens, listed, start, length);
        const features: number[] = [];
        const featureStarts = new Int32Array(length + 1);
        const context = featureSet.describeTokens(EVERY_POSITION, length);
        for (let t = 0; t < length; t++) {
          for (let other = Math.max(0, t - REACH); other <= Math.min(length - 1, t + REACH); other++) {
            features.push(...words[tokens.types[start + other]][other - t + REACH]);
          }
          for (let at = t * featureSet.contextCount; at < (t + 1) * featureSet.contextCount; at++) {
            if (context[at] !== 0) features.push(this.numberOf(context[at]));
          }
          featureStarts[t + 1] = features.length;
        }
        const inside = segments
          .filter(({ first, last }) => last >= start && first < start + length)
          .map(({ first, last, classes }) => ({
            first: Math.max(0, first - start),
            last: Math.min(length - 1, last - start),
            classes,
          }));
        return { featureStarts, features: Int32Array.from(features), segments: inside };
      });
    };
  }
}

function reversed({ featureStarts, features, segments }: Sentence): Sentence {
  const end = featureStarts.length - 2;
  return {
    featureStarts: featureStarts.toReversed().map((start) => features.length - start),
    features: features.toReversed(),
    segments: segments.map(({ first, last, classes }) => ({ first: end - last, last: end - first, classes })),
  };
}
