/** Whether a named gene is the human one. */
import { Ensemble, type EnsembleData } from '../learn/ensemble.js';
import { countUpTo } from '../text/span.js';
import { feature, type Feature, pickFeatures, type Scene } from './feature.js';
import { addedChoice, type Calibration, calibrated } from './filter.js';
import type { Choice, Name } from './name.js';
import { ORGANISM, OrganismFinder, type Organisms } from './organisms.js';
import { Wording, type WordWeights } from './wording.js';

/** Names that are less likely than this are not worth the question. */
export const LEAST_NAMED = 0.03;
const MOUSE_STYLE = /^[A-Z][a-z]{1,5}\d+[a-z]?\d*$|^[A-Z][a-z]{2,3}$/;
const HUMAN_STYLE = /^[A-Z]{2}[A-Z0-9-]+$/;

/** The cues around one gene's names. */
interface GeneCues {
  /** Occurrences that follow a word for humans, or for another species, within a few tokens. */
  afterHuman: number;
  afterOther: number;
  /** Occurrences whose nearest cue in the sentence is human, or another species. */
  nearHuman: number;
  nearOther: number;
  occurrences: number;
  prefix: number;
}

export interface SpeciesScene extends Scene {
  organisms: Organisms;
  /** The log-odds, from all the text's words, that its genes are human. */
  wording: number;

  /** The share of the text's likely genes that are written like Pten, less the share written like PTEN. */
  mouseStyle: number;
  cuesByGene: Map<number, GeneCues>;
}

type SpeciesFeature = Feature<[name: Name & { choice: Choice }, cues: GeneCues, scene: SpeciesScene]>;

const humanCues = (counts: number[]): number => counts[ORGANISM.human] + counts[ORGANISM.people];
const otherCues = (counts: number[]): number =>
  counts[ORGANISM.rodent] + counts[ORGANISM.vertebrate] + counts[ORGANISM.distant];
const balance = (counts: number[]): number =>
  (humanCues(counts) - otherCues(counts)) / (humanCues(counts) + otherCues(counts) + 1);
const styleOf = (text: string): number => Number(MOUSE_STYLE.test(text)) - Number(HUMAN_STYLE.test(text));

function cueCount(says: string, direction: number, organism: number): SpeciesFeature {
  return feature(says, direction, (_name, _cues, { organisms }) => organisms.counts[organism]);
}

export const SPECIES_FEATURES: Record<string, SpeciesFeature> = {
  wording: feature("the text's wording as a whole", 1, (_name, _cues, { wording }) => wording),
  'human-words': cueCount('the word "human" in the text', 1, ORGANISM.human),
  'people-words': cueCount('words for patients and human cell lines', 1, ORGANISM.people),
  'rodent-words': cueCount('words for mice and rats', -1, ORGANISM.rodent),
  'vertebrate-words': cueCount('words for other vertebrates', -1, ORGANISM.vertebrate),
  'distant-words': cueCount('words for yeast, flies, worms, plants and bacteria', -1, ORGANISM.distant),
  balance: feature('human against other species words', 1, (_name, _cues, { organisms }) => balance(organisms.counts)),
  'title-balance': feature('human against other species words in the title', 1, (_name, _cues, { organisms }) =>
    balance(organisms.titleCounts),
  ),
  'after-human': feature('"human" just before the gene\'s names', 1, (_, cues) => cues.afterHuman),
  'after-other': feature(
    "another species just before the gene's names",
    -1,
    (_, cues) => cues.afterOther / cues.occurrences,
  ),
  'near-human': feature("human cues in the gene's sentences", 1, (_, cues) => cues.nearHuman / cues.occurrences),
  'near-other': feature("other species in the gene's sentences", -1, (_, cues) => cues.nearOther / cues.occurrences),
  prefix: feature('an h before the name, against an m, r or d', 1, (_, cues) => cues.prefix),
  style: feature('whether the name is written like a mouse gene', -1, ({ reading }) => styleOf(reading.text)),
  'text-style': feature(
    "whether the text's genes are written like mouse genes",
    -1,
    (_name, _cues, { mouseStyle }) => mouseStyle,
  ),
  case: feature('agreement in capitals with the human name', 1, ({ choice }) => choice.candidate.caseAgreement),
  named: feature('how well the name fits the human gene', 1, ({ named }) => named),
  location: feature(
    "whether the text gives the human gene's place on its chromosome",
    1,
    ({ choice }) => choice.support.location,
  ),
  citations: feature('how much has been written about the human gene', 0, ({ choice }) =>
    Math.log1p(choice.candidate.citations),
  ),
  'gene-occurrences': feature('how often the text names the gene', 0, (_, cues) => cues.occurrences),
  'text-length': feature('the length of the text', 0, (_name, _cues, { tokens }) => Math.min(tokens.count, 100)),
};

function addCues(cues: GeneCues, { occurrences, reading }: Name, { tokens }: Scene, organisms: Organisms): void {
  const { sentenceStarts } = tokens;
  cues.occurrences += occurrences.length;
  if (/^h[A-Z]|^hu[A-Z]|^hsa-/.test(reading.text)) cues.prefix = 1;
  else if (cues.prefix === 0 && /^[mrdxz][A-Z](?!OR)|^(?:At|Os|Sc|Ce|Dm)[A-Z]|[a-z]\d+p$/.test(reading.text))
    cues.prefix = -1;
  for (const { first, last } of organisms.tokens.length > 0 ? occurrences : []) {
    const sentence = countUpTo(sentenceStarts, first);
    const before = countUpTo(organisms.tokens, last) - 1;
    const gapBefore =
      before >= 0 && organisms.tokens[before] >= sentenceStarts[sentence - 1]
        ? first - organisms.tokens[before]
        : Infinity;
    const gapAfter =
      organisms.tokens[before + 1] < sentenceStarts[sentence] ? organisms.tokens[before + 1] - last : Infinity;
    if (gapBefore === Infinity && gapAfter === Infinity) continue;
    if (organisms.kinds[gapBefore <= gapAfter ? before : before + 1] <= ORGANISM.people) cues.nearHuman++;
    else if (organisms.kinds[gapBefore <= gapAfter ? before : before + 1] !== ORGANISM.virus) cues.nearOther++;
    if (gapBefore > 3) continue;
    // "Human and mouse Pten" speaks of both.
    const both =
      before > 0 && organisms.kinds[before - 1] === ORGANISM.human && first - organisms.tokens[before - 1] <= 5;
    if (both || organisms.kinds[before] === ORGANISM.human) cues.afterHuman++;
    else if (organisms.kinds[before] !== ORGANISM.people) cues.afterOther++;
  }
}

function isWorthAsking(name: Name): name is Name & { choice: Choice } {
  return name.choice !== undefined && name.named >= LEAST_NAMED;
}

/** Turns judged names into rows of species features. */
export class SpeciesRows {
  readonly features: SpeciesFeature[];
  private readonly finder = new OrganismFinder();
  private readonly wording: Wording;
  private readonly row: Float32Array;

  constructor(features: readonly string[], words: WordWeights) {
    this.features = pickFeatures(SPECIES_FEATURES, features);
    this.wording = new Wording(words);
    this.row = new Float32Array(features.length);
  }

  /** The row is reused: copy it to keep it. Returns the text's species words. */
  forEachName(
    names: readonly Name[],
    { tokens, inName, namedTokens, titleEnd, dictionary }: Scene,
    visit: (name: Name, row: Float32Array) => void,
  ): Organisms {
    const organisms = this.finder.find(tokens, titleEnd);
    const scene: SpeciesScene = {
      tokens,
      inName,
      namedTokens,
      titleEnd,
      dictionary,
      organisms,
      wording: this.wording.logOdds(tokens),
      mouseStyle: 0,
      cuesByGene: new Map(),
    };
    const asked = names.filter(isWorthAsking);
    let likely = 1;
    for (const name of asked) {
      const { gene } = name.choice.candidate;
      const cues = scene.cuesByGene.get(gene) ?? {
        afterHuman: 0,
        afterOther: 0,
        nearHuman: 0,
        nearOther: 0,
        occurrences: 0,
        prefix: 0,
      };
      scene.cuesByGene.set(gene, cues);
      addCues(cues, name, scene, organisms);
      scene.mouseStyle += name.named * styleOf(name.reading.text);
      likely += name.named;
    }
    scene.mouseStyle /= likely;
    for (const name of asked) {
      const cues = scene.cuesByGene.get(name.choice.candidate.gene) as GeneCues;
      for (let i = 0; i < this.row.length; i++) this.row[i] = this.features[i].value(name, cues, scene);
      visit(name, this.row);
    }
    return organisms;
  }
}

export interface SpeciesModel {
  features: string[];
  words: WordWeights;
  ensemble: EnsembleData;
  calibration: Calibration;
}

export class SpeciesJudge {
  readonly rows: SpeciesRows;
  readonly ensemble: Ensemble;

  constructor(private readonly model: SpeciesModel) {
    this.rows = new SpeciesRows(model.features, model.words);
    this.ensemble = new Ensemble(model.ensemble);
  }

  judge(names: readonly Name[], scene: Scene): void {
    const { counts } = this.rows.forEachName(names, scene, (name, row) => {
      name.human = calibrated(this.ensemble.margin(row), this.model.calibration);
    });
    // A name that the user added is the human gene's unless the text speaks of another species.
    if (otherCues(counts) === 0) for (const name of names) if (addedChoice(name, scene)) name.human = 1;
  }
}
