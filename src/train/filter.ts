/** Trains a filter, and judges the training names with filters that never saw them. */
import { decide, type FilterFeatureNames, type FilterModel, FilterRows } from '../filter/filter.js';
import type { Choice, Name } from '../filter/name.js';
import { calibrate } from '../learn/regression.js';
import { heldOutMargins, learnFrom, type Learner, type Row } from './cross-validation.js';
import type { NamedDocument } from './species.js';

/** For one document: whether a name means a gene, or nothing where the labels cannot say. */
export type Labeller = (document: NamedDocument) => (name: Name, geneId: string) => { label?: boolean; weight: number };

export interface TrainedFilter {
  calibration: FilterModel['calibration'];
  /** Trains on all the documents, which cross-validation has no need of. */
  finalModel(): FilterModel;
}

/** Sets every name's `choice` and `named` from held-out filters. */
export function trainFilter(
  documents: readonly NamedDocument[],
  features: FilterFeatureNames,
  labeller: Labeller,
  learn: Learner,
): TrainedFilter {
  const maker = new FilterRows(features);
  const rows: (Row & { choice: Choice })[] = [];
  for (const document of documents) {
    const { labelled, tagged, names } = document;
    const labelOf = labeller(document);
    for (const name of names) {
      maker.forEachChoice(name, tagged, (choice, row) => {
        rows.push({
          choice,
          features: row.slice(),
          fold: labelled.fold,
          ...labelOf(name, tagged.dictionary.geneId(choice.candidate.gene)),
        });
      });
    }
  }
  heldOutMargins(rows, learn).forEach((margin, i) => (rows[i].choice.margin = margin));
  const known = rows.filter(({ label }) => label !== undefined);
  const calibration = calibrate(
    known.map(({ choice }) => choice.margin),
    known.map(({ label }) => label === true),
  );
  for (const { tagged, names } of documents) for (const name of names) decide(name, tagged, calibration);
  return { calibration, finalModel: () => ({ features, calibration, ensemble: learnFrom(rows, learn) }) };
}
