/** Fails when accuracy on training data falls. The floors are about a point under today's figures; test sets have no say. */
import { scoreGenes } from '../src/evaluate/scores.js';
import { loadModel } from '../src/pipeline/model.js';
import { Normalizer } from '../src/pipeline/normalizer.js';
import { openDictionary, trainingDocuments } from './corpora.js';
import { crossValidate, heldOutF } from './cross-validation.js';
import { prepareTraining } from './default-training.js';
import { hardCases } from './test-sets.js';

/** The shipped models have seen these abstracts, so this says nothing of accuracy. It shows when code and model drift apart. */
async function shippedF(model: string, dictionary: 'bundled' | 'lexicon', set: string): Promise<number> {
  const normalizer = new Normalizer(loadModel(model), await openDictionary(dictionary));
  const documents = (await trainingDocuments()).filter((labelled) => labelled.set === set);
  return scoreGenes(
    new Map(documents.map(({ document, genes }) => [document.id, genes])),
    new Map(
      documents.map(({ document }) => [
        document.id,
        new Set(normalizer.normalize(document).genes.map(({ geneId }) => geneId)),
      ]),
    ),
  ).f1;
}

const heldOut = await crossValidate(await prepareTraining());
const { total, failures } = await hardCases();
const checks: [name: string, value: number, floor: number][] = [
  ['cross-validated F, all abstracts, bundled', heldOutF(heldOut, 'bundled'), 0.834],
  ['cross-validated F, all abstracts, merged', heldOutF(heldOut, 'merged'), 0.845],
  ["cross-validated F, BioCreative's 281, bundled", heldOutF(heldOut, 'bundled', 'bc2gn'), 0.79],
  ["cross-validated F, BioCreative's 281, merged", heldOutF(heldOut, 'merged', 'bc2gn'), 0.838],
  ['cross-validated F, BioRED train and dev, bundled', heldOutF(heldOut, 'bundled', 'biored'), 0.858],
  ['shipped default model on BioRED train and dev', await shippedF('default', 'bundled', 'biored'), 0.88],
  ["shipped paper model on BioCreative's 281", await shippedF('paper', 'lexicon', 'bc2gn'), 0.7],
  ['hard cases right', total - failures.length, 34],
];
for (const [name, value, floor] of checks)
  console.log(`${value >= floor ? 'ok  ' : 'FAIL'} ${name}: ${Number(value.toFixed(3))} (floor ${floor})`);
if (checks.some(([, value, floor]) => !(value >= floor))) process.exitCode = 1;
