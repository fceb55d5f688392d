import { Ensemble, type EnsembleData } from '../learn/ensemble.js';
import { sigmoid } from '../learn/logistic.js';
import { ROUTE } from '../match/reading.js';
import {
  CITATION_FEATURES,
  type ChoiceFeature,
  CONTEXT_FEATURES,
  DEFINITION_FEATURES,
  MATCH_FEATURES,
  RECORD_FEATURES,
} from './choice-features.js';
import { type Feature, pickFeatures, type Scene } from './feature.js';
import type { Choice, Name } from './name.js';
import {
  type NameFeature,
  NEIGHBOUR_FEATURES,
  PARTNER_FEATURES,
  TAGGER_FEATURES,
  USAGE_FEATURES,
} from './name-features.js';
import { type ReadingFeature, SCORE_FEATURES } from './score-features.js';
import { MEMORY_FEATURES, STRING_FEATURES } from './string-features.js';

const READING_FEATURES = { ...SCORE_FEATURES, ...STRING_FEATURES, ...MEMORY_FEATURES };
const NAME_FEATURES = { ...TAGGER_FEATURES, ...NEIGHBOUR_FEATURES, ...USAGE_FEATURES, ...PARTNER_FEATURES };
const CHOICE_FEATURES = {
  ...MATCH_FEATURES,
  ...CITATION_FEATURES,
  ...RECORD_FEATURES,
  ...DEFINITION_FEATURES,
  ...CONTEXT_FEATURES,
};

/** A row has them in this order. */
export interface FilterFeatureNames {
  reading: string[];
  name: string[];
  choice: string[];
}

export const PAPER_FEATURES: FilterFeatureNames = { reading: Object.keys(SCORE_FEATURES), name: [], choice: [] };
export const ALL_FEATURES: FilterFeatureNames = {
  reading: Object.keys(READING_FEATURES),
  name: Object.keys(NAME_FEATURES),
  choice: Object.keys(CHOICE_FEATURES),
};

/** The line from an ensemble's margin to log-odds. */
export interface Calibration {
  slope: number;
  intercept: number;
}

export function calibrated(margin: number, { slope, intercept }: Calibration): number {
  return sigmoid(slope * margin + intercept);
}

/** Turns a name's choices into rows of features. */
export class FilterRows {
  readonly features: Pick<Feature<never>, 'says' | 'direction'>[];
  private readonly ofReading: ReadingFeature[];
  private readonly ofName: NameFeature[];
  private readonly ofChoice: ChoiceFeature[];
  private readonly row: Float32Array;

  constructor(names: FilterFeatureNames) {
    this.ofReading = pickFeatures(READING_FEATURES, names.reading);
    this.ofName = pickFeatures(NAME_FEATURES, names.name);
    this.ofChoice = pickFeatures(CHOICE_FEATURES, names.choice);
    this.features = [...this.ofReading, ...this.ofName, ...this.ofChoice];
    this.row = new Float32Array(this.features.length);
  }

  /** The row is reused: copy it to keep it. */
  forEachChoice(name: Name, scene: Scene, visit: (choice: Choice, row: Float32Array) => void): void {
    if (name.choices.length === 0) return;
    const { row, ofReading, ofName, ofChoice } = this;
    const values = (name.reading.features ??= ofReading.map(({ value }) => value(name.reading)));
    for (let i = 0; i < values.length; i++) row[i] = values[i];
    for (let i = 0; i < ofName.length; i++) row[ofReading.length + i] = ofName[i].value(name, scene);
    const first = ofReading.length + ofName.length;
    for (const choice of name.choices) {
      for (let i = 0; i < ofChoice.length; i++) row[first + i] = ofChoice[i].value(choice, name, scene);
      visit(choice, row);
    }
  }
}

/** How sure a name is that the user added, at least. */
export const ADDED_CONFIDENCE = 0.95;

/** The gene that the user's own table gives for a name, unless the text has only an ordinary word of the same letters. */
export function addedChoice({ best, choices, reading }: Name, { dictionary }: Scene): Choice | undefined {
  if (!best.added) return undefined;
  return choices.find(
    ({ candidate }) =>
      dictionary.nameKind(candidate.name) === 'added' && (candidate.caseAgreement > 0 || /[^a-z]/.test(reading.text)),
  );
}

/** An indirect match that is less likely than this is no top candidate: "transcription factor" says nothing of TCF3. */
const LEAST_NEAR_MATCH = 0.03;

/** Settles a name on its best choice, once the choices have their margins. */
export function decide(name: Name, scene: Scene, calibration: Calibration): void {
  if (name.choices.length === 0) return;
  const added = addedChoice(name, scene);
  name.choice = added ?? name.choices.reduce((best, choice) => (choice.margin > best.margin ? choice : best));
  name.named = Math.max(calibrated(name.choice.margin, calibration), added ? ADDED_CONFIDENCE : 0);
  const { route } = name.choice.candidate;
  if (route > ROUTE.reordered && route !== ROUTE.top && name.named < LEAST_NEAR_MATCH)
    Object.assign(name, { choice: undefined, named: 0 });
}

export interface FilterModel {
  features: FilterFeatureNames;
  ensemble: EnsembleData;
  calibration: Calibration;
}

/** Judges which gene each name means, if any. */
export class Filter {
  readonly rows: FilterRows;
  readonly ensemble: Ensemble;

  constructor(private readonly model: FilterModel) {
    this.rows = new FilterRows(model.features);
    this.ensemble = new Ensemble(model.ensemble);
  }

  judge(names: readonly Name[], scene: Scene): void {
    const score = (choice: Choice, row: Float32Array): void => {
      choice.margin = this.ensemble.margin(row);
    };
    for (const name of names) {
      this.rows.forEachChoice(name, scene, score);
      decide(name, scene, this.model.calibration);
    }
  }
}
