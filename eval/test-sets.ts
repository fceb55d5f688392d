/** The default model on the three test sets and the hard cases. These figures are for reporting, never for tuning. */
import { readFileSync } from 'node:fs';
import { expectedCalibrationError } from '../src/evaluate/calibration.js';
import { bootstrapIntervals, type GeneSets, scoreGenes } from '../src/evaluate/scores.js';
import { readGold } from '../src/formats/gold.js';
import type { Result } from '../src/formats/result.js';
import { loadModel } from '../src/pipeline/model.js';
import { Normalizer } from '../src/pipeline/normalizer.js';
import { openDictionary, TEST_SETS, testSet } from './corpora.js';
import { dataPath } from './data.js';
import { markdownTable } from './figures.js';

const NAMES = { bc2gn: 'BioCreative II GN', biored: 'BioRED', 'nlm-gene': 'NLM-Gene' };
const TARGETS = {
  bundled: { bc2gn: 0.85, biored: 0.85, 'nlm-gene': 0.77 },
  merged: { bc2gn: 0.87, biored: 0.87, 'nlm-gene': 0.79 },
};

export function scoreCells(gold: GeneSets, predicted: GeneSets): string[] {
  const { precision, recall, f1 } = scoreGenes(gold, predicted);
  const [low, high] = bootstrapIntervals(gold, predicted).f1;
  return [precision.toFixed(3), recall.toFixed(3), `**${f1.toFixed(3)}**`, `${low.toFixed(3)}–${high.toFixed(3)}`];
}

function geneSets(results: readonly Result[], keep: (geneId: string) => boolean = () => true): GeneSets {
  return new Map(results.map(({ id, genes }) => [id, new Set(genes.map(({ geneId }) => geneId).filter(keep))]));
}

export async function testSetTable(): Promise<string> {
  const model = loadModel('default');
  const lexicon = await openDictionary('lexicon');
  const rows: string[][] = [];
  for (const set of TEST_SETS) {
    const { documents, gold } = await testSet(set);
    for (const dictionary of ['bundled', 'merged'] as const) {
      const normalizer = new Normalizer(model, await openDictionary(dictionary));
      const results = documents.map((document) => normalizer.normalize(document));
      const bags = results.flatMap(({ id, genes, rejectedGenes }) =>
        [...genes, ...rejectedGenes].map(({ geneId, confidence }) => ({
          confidence,
          positive: gold.get(id)?.has(geneId) ?? false,
        })),
      );
      const target = TARGETS[dictionary][set];
      const verdict = `${target}${scoreGenes(gold, geneSets(results)).f1 >= target ? '' : ' (missed)'}`;
      rows.push([
        NAMES[set],
        dictionary,
        ...scoreCells(gold, geneSets(results)),
        verdict,
        expectedCalibrationError(bags).toFixed(3),
      ]);
      if (set !== 'bc2gn') continue;
      const cut = geneSets(results, (geneId) => lexicon.findGene(geneId) >= 0);
      rows.push([NAMES[set], `${dictionary}, cut to the lexicon's IDs`, ...scoreCells(gold, cut), '', '']);
    }
    if (set !== 'bc2gn') continue;
    const peer = await readGold(dataPath('peers/gnormplus.bc2gn-test.genelist'));
    rows.push([NAMES[set], "GNormPlus's output, cut to the lexicon's IDs", ...scoreCells(gold, peer), '', '']);
  }
  return markdownTable(['Test set', 'Dictionary', 'P', 'R', 'F', '95% interval', 'Target', 'Calibration error'], rows);
}

/** Short model-written texts with model-labelled genes, of kinds that normalizers commonly get wrong. */
export async function hardCases(): Promise<{ total: number; failures: string[] }> {
  const normalizer = new Normalizer(loadModel('default'), await openDictionary('bundled'));
  const cases = readFileSync(dataPath('../hard-cases.tsv'), 'utf8').split('\n').slice(1).filter(Boolean);
  const failures = cases.flatMap((line) => {
    const [id, kind, text, geneIds, symbols] = line.split('\t');
    const { genes } = normalizer.normalize({ id, text });
    const right =
      genes
        .map(({ geneId }) => geneId)
        .sort()
        .join() === geneIds.split(',').sort().join();
    return right
      ? []
      : [`${id} (${kind}): expected ${symbols || 'none'}, found ${genes.map(({ symbol }) => symbol).join() || 'none'}`];
  });
  return { total: cases.length, failures };
}
