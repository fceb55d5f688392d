// Checks the scorer against the counts that BioCreative II's rules give for GNormPlus's output.
import { scorePredictions } from '../src/evaluate/predictions.js';
import { readGold, readPredictions } from '../src/formats/gold.js';
import { dataPath } from './data.js';

const EXPECTED = 'TP 638, FP 73, FN 147';

const { tp, fp, fn } = scorePredictions(
  await readGold(dataPath('corpora/bc2gn/bc2GNtest.genelist')),
  await readPredictions(dataPath('peers/gnormplus.bc2gn-test.genelist')),
);
const found = `TP ${tp}, FP ${fp}, FN ${fn}`;
console.log(`GNormPlus on the BioCreative II test set: ${found} (expected ${EXPECTED})`);
if (found !== EXPECTED) process.exitCode = 1;
