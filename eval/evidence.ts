/** The experiments of Skounakis and Craven (2003) on the cross-validated training abstracts, at both levels. */
import {
  type BagScorers,
  compareCapped,
  compareMethods,
  type LabelledBag,
  type MethodComparison,
} from '../src/evaluate/evidence-experiments.js';
import { confidenceOf } from '../src/evidence/abstract.js';
import { BASELINE_NAMES, baselineScorer } from '../src/evidence/baselines.js';
import { becipLogOdds, estimateRates } from '../src/evidence/becip.js';
import { estimateClassPriors } from '../src/evidence/class-priors.js';
import { fitCorpusEvidence } from '../src/evidence/corpus-evidence.js';
import { corpusScorer, type MethodOptions } from '../src/evidence/corpus-methods.js';
import type { CurvePanel } from '../src/report/curves.js';
import { heldOutBags, type JudgedDocument } from '../src/train/evidence.js';
import { foldsOf } from '../src/train/labels.js';
import { markdownTable } from './figures.js';

/** The filter's yes or no, for the methods that need one. */
const ACCEPTED_FROM = 0.4;
const UNIFORM = 'BECIP, uniform priors';
const ESTIMATED = 'BECIP, estimated priors';
const SHIPPED = 'BECIP with levels (default)';

/** A bag with the scorers that were fitted without its fold. */
interface FoldBag extends LabelledBag {
  geneId: string;
  fold: number;
}

function byFold<Bag extends FoldBag>(bags: readonly Bag[], fit: (fold: number) => BagScorers<Bag>): BagScorers<Bag> {
  const fitted = new Map(foldsOf(bags).map((fold) => [fold, fit(fold)]));
  const names = Object.keys([...fitted.values()][0]);
  return Object.fromEntries(
    names.map((name) => [name, (bag: Bag) => (fitted.get(bag.fold) as BagScorers<Bag>)[name](bag)]),
  );
}

const baselines = (): BagScorers<LabelledBag> =>
  Object.fromEntries(
    BASELINE_NAMES.map((name) => {
      const score = baselineScorer(name);
      return [name, ({ instances }: LabelledBag) => score(instances)];
    }),
  );

function abstractLevel(documents: readonly JudgedDocument[]): { comparison: MethodComparison; capped: string } {
  const bags = documents.flatMap(({ labelled, tagged, verdicts }) =>
    verdicts.map(({ gene, names, prior, evidence }) => ({
      geneId: tagged.dictionary.geneId(gene),
      fold: labelled.fold,
      positive: labelled.genes.has(tagged.dictionary.geneId(gene)),
      logOdds: prior + evidence,
      instances: names.flatMap(({ name, count }) =>
        Array.from({ length: count }, () => ({
          confidence: confidenceOf(name),
          accepted: confidenceOf(name) >= ACCEPTED_FROM,
        })),
      ),
    })),
  );
  const plain = byFold(bags, (fold) => {
    const training = bags.filter((bag) => bag.fold !== fold);
    const instances = training.flatMap(({ positive, instances }) =>
      instances.map(({ accepted }) => ({ positive, predicted: accepted })),
    );
    const rates = estimateRates(instances);
    // Abstracts have the same bag sizes in training and in use, so the training bags stand for both corpora.
    const priorOf = estimateClassPriors(new Map(training.map((bag, i) => [`${i}`, bag.instances.length])), {
      positiveGenes: training.flatMap(({ positive }, i) => (positive ? `${i}` : [])),
      positiveRate: instances.filter(({ positive }) => positive).length / instances.length,
    });
    const counts = ({ instances }: LabelledBag): { n: number; k: number } => ({
      n: instances.length,
      k: instances.filter(({ accepted }) => accepted).length,
    });
    return {
      [UNIFORM]: (bag) => becipLogOdds(counts(bag), rates),
      [ESTIMATED]: (bag) => becipLogOdds(counts(bag), rates, { bagPrior: priorOf(bag.instances.length) }),
    };
  });
  return {
    comparison: compareMethods(bags, { [SHIPPED]: ({ logOdds }) => logOdds, ...plain, ...baselines() }),
    capped: cappedTable(bags, { [UNIFORM]: plain[UNIFORM], ...baselines() }),
  };
}

/** Genes are dealt into folds here, so that no gene's own labels reach the evidence that scores it. */
function corpusLevel(documents: readonly JudgedDocument[]): { comparison: MethodComparison; capped: string } {
  const instances = documents.flatMap(heldOutBags);
  const foldOf = (geneId: string): number => Number(geneId) % 5;
  const bags = [...new Set(instances.map(({ geneId }) => geneId))].map((geneId) => {
    const own = instances.filter((instance) => instance.geneId === geneId);
    return { geneId, fold: foldOf(geneId), positive: own.some(({ positive }) => positive), instances: own };
  });
  const methods: Record<string, MethodOptions> = {
    [SHIPPED]: {},
    [UNIFORM]: { method: 'becip' },
    [ESTIMATED]: { method: 'becip', classPrior: 'estimated' },
  };
  const scorers = byFold(bags, (fold) => {
    const evidence = fitCorpusEvidence(instances.filter(({ geneId }) => foldOf(geneId) !== fold));
    return Object.fromEntries(
      Object.entries(methods).map(([name, options]) => [name, corpusScorer(evidence, bags, options)]),
    );
  });
  return {
    comparison: compareMethods(bags, { ...scorers, ...baselines() }),
    capped: cappedTable(bags, { [SHIPPED]: scorers[SHIPPED], [UNIFORM]: scorers[UNIFORM], ...baselines() }),
  };
}

function cappedTable<Bag extends LabelledBag>(bags: readonly Bag[], scorers: BagScorers<Bag>): string {
  const rows = compareCapped(bags, scorers, { caps: [2, 5, 10, 20, 50, 100] }).map(
    ({ cap, meanSize, sizeDeviation, methods }) => [
      cap,
      meanSize.toFixed(2),
      sizeDeviation.toFixed(2),
      ...methods.map(({ breakEven }) => breakEven.toFixed(3)),
    ],
  );
  return markdownTable(['Cap', 'Mean size', 'Deviation', ...Object.keys(scorers)], rows);
}

export function evidenceExperiments(documents: readonly JudgedDocument[]): {
  sections: Record<string, string>;
  panels: CurvePanel[];
} {
  const [abstract, corpus] = [abstractLevel(documents), corpusLevel(documents)];
  const rows = abstract.comparison.methods.map(({ name }, i) => [
    name,
    ...[abstract, corpus].flatMap(({ comparison: { methods } }) => [
      methods[i].averagePrecision.toFixed(4),
      methods[i].breakEven.toFixed(3),
    ]),
  ]);
  const header = [
    'Method',
    'Abstract: average precision',
    'Abstract: break-even',
    'Corpus: average precision',
    'Corpus: break-even',
  ];
  const panel = (title: string, { methods }: MethodComparison): CurvePanel => ({
    title,
    curves: methods.map(({ name, curve }) => ({ name, points: curve })),
  });
  return {
    sections: {
      methods: markdownTable(header, rows),
      'capped-abstract': abstract.capped,
      'capped-corpus': corpus.capped,
    },
    panels: [panel('Genes in abstracts', abstract.comparison), panel('Genes in the corpus', corpus.comparison)],
  };
}
