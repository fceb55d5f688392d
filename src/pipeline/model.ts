/** The model file: every setting and weight of the four stages. */
import { bundledPath } from '../bundled.js';
import type { AbstractEvidence } from '../evidence/abstract.js';
import type { CorpusEvidence } from '../evidence/corpus-evidence.js';
import type { FilterModel } from '../filter/filter.js';
import type { SpeciesModel } from '../filter/species.js';
import {
  type Arrays,
  arraysUnder,
  containerKind,
  nestArrays,
  packContainer,
  readShared,
  unpackContainer,
} from '../formats/container.js';
import type { WordWeights } from '../filter/wording.js';
import type { EnsembleData } from '../learn/ensemble.js';
import type { LikenessModel } from '../match/likeness.js';
import type { Memory, StringRecord } from '../match/memory.js';
import type { MatchSettings } from '../match/reader.js';
import { expandTagger } from '../tag/compact.js';
import type { ProposalSettings } from '../tag/proposals.js';
import { checkTagger, type TaggerHeader, type TaggerModel } from '../tag/tagger-model.js';

export const MODEL_FORMAT = 1;
const TAGGER_FORMAT = 1;

export interface PipelineSettings {
  proposals: ProposalSettings;
  matching: MatchSettings;
  abbreviations: boolean;
  /** Whether the filter's features need what the rest of the document says for each candidate. */
  context: boolean;
  /** Whether only the best of overlapping mentions is kept. */
  resolveOverlaps: boolean;
}

export interface ModelParts {
  name: string;
  tagger: TaggerModel;
  settings: PipelineSettings;
  memory: Memory;
  /** For the log-odds that a text of such words means one gene by a family's name, as clinical texts do by VEGF. */
  usage?: WordWeights;
  likeness?: LikenessModel;
  filter: FilterModel;
  species?: SpeciesModel;
  evidence: AbstractEvidence;
  /** A gene is accepted from this confidence on. Without it, a gene is accepted when one of its mentions is. */
  geneThreshold?: number;
  corpusEvidence: CorpusEvidence;
}

export interface Model extends ModelParts {
  /** Such as `default@1a2b3c`. */
  label: string;
}

type WithDepth<Part> = Omit<Part, 'ensemble'> & { depth: number };

interface ModelHeader extends Omit<ModelParts, 'tagger' | 'memory' | 'filter' | 'species'> {
  tagger: TaggerHeader;
  memory: [key: string, seen: number, asGene: number, asFamily: number, genes: StringRecord['genes']][];
  filter: WithDepth<FilterModel>;
  species?: WithDepth<SpeciesModel>;
}

function ensembleArrays(prefix: string, { features, thresholds, values, exits }: EnsembleData): Arrays {
  return nestArrays(prefix, { features, thresholds, values, ...(exits && { exits }) });
}

function ensembleFrom(prefix: string, depth: number, arrays: Arrays): EnsembleData {
  return { depth, ...arraysUnder(prefix, arrays) } as EnsembleData;
}

export function packModel({
  name,
  tagger,
  settings,
  memory,
  usage,
  likeness,
  filter,
  species,
  evidence,
  geneThreshold,
  corpusEvidence,
}: ModelParts): Uint8Array {
  const header: ModelHeader = {
    ...{ name, settings, usage, likeness, evidence, geneThreshold, corpusEvidence },
    tagger: tagger.header,
    memory: [...memory].map(([key, { seen, asGene, asFamily, genes }]) => [key, seen, asGene, asFamily, genes]),
    filter: { features: filter.features, calibration: filter.calibration, depth: filter.ensemble.depth },
    species: species && {
      features: species.features,
      calibration: species.calibration,
      depth: species.ensemble.depth,
      words: species.words,
    },
  };
  return packContainer('model', MODEL_FORMAT, header, {
    ...nestArrays('tagger', tagger.arrays),
    ...ensembleArrays('filter', filter.ensemble),
    ...(species && ensembleArrays('species', species.ensemble)),
  });
}

/** `source` names the file in errors. */
export function openModel(bytes: Uint8Array, source: string): Model {
  const { header, arrays, fingerprint } = unpackContainer<ModelHeader>(bytes, 'model', MODEL_FORMAT, source);
  const { tagger, memory, filter, species, ...plain } = header;
  checkTagger(tagger, source);
  return {
    ...plain,
    label: `${header.name}@${fingerprint}`,
    tagger: expandTagger({ header: tagger, arrays: arraysUnder('tagger', arrays) }),
    memory: new Map(memory.map(([key, seen, asGene, asFamily, genes]) => [key, { seen, asGene, asFamily, genes }])),
    filter: {
      features: filter.features,
      calibration: filter.calibration,
      ensemble: ensembleFrom('filter', filter.depth, arrays),
    },
    species: species && {
      features: species.features,
      calibration: species.calibration,
      ensemble: ensembleFrom('species', species.depth, arrays),
      words: species.words,
    },
  };
}

export const BUNDLED_MODELS = ['default', 'paper'];

export function modelPath(nameOrPath: string): string {
  return BUNDLED_MODELS.includes(nameOrPath) ? bundledPath(`models/${nameOrPath}.model`) : nameOrPath;
}

export function loadModel(nameOrPath: string): Model {
  return openModel(readShared(modelPath(nameOrPath)), nameOrPath);
}

/** A tagger on its own, as `train tagger` writes it. */
export function packTagger({ header, arrays }: TaggerModel): Uint8Array {
  return packContainer('tagger', TAGGER_FORMAT, header, arrays);
}

/** The tagger in a tagger file, or in a model. */
export function loadTagger(nameOrPath: string): TaggerModel {
  const bytes = readShared(modelPath(nameOrPath));
  if (containerKind(bytes) === 'model') return openModel(bytes, nameOrPath).tagger;
  const { header, arrays } = unpackContainer<TaggerHeader>(bytes, 'tagger', TAGGER_FORMAT, nameOrPath);
  checkTagger(header, nameOrPath);
  return expandTagger({ header, arrays });
}
