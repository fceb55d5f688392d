/** Fits BECIP and the gene threshold to the filter's held-out decisions. */
import {
  type AbstractEvidence,
  type Bag,
  bagScene,
  type BagScene,
  BagWeigher,
  confidenceOf,
  gatherBags,
  PRIOR_FEATURES,
} from '../evidence/abstract.js';
import { estimateRates } from '../evidence/becip.js';
import { type CorpusEvidence, fitCorpusEvidence } from '../evidence/corpus-evidence.js';
import { fitLevels } from '../evidence/levels.js';
import type { Finding } from '../filter/select.js';
import { calibrated } from '../filter/filter.js';
import { logit, sigmoid } from '../learn/logistic.js';
import { calibrate, fitLogistic } from '../learn/regression.js';
import type { TaggedDocument } from '../pipeline/stages.js';
import { type GeneVerdict, judgeGenes, type Rules } from '../pipeline/verdicts.js';
import type { LabelledDocument } from './labels.js';

/** A labelled document as models that never saw it have judged its names. */
export interface HeldOutDocument {
  labelled: LabelledDocument;
  tagged: TaggedDocument;
  findings: Finding[];
}

export interface JudgedDocument extends HeldOutDocument {
  verdicts: GeneVerdict[];
}

interface LabelledBag {
  bag: Bag;
  scene: BagScene;
  positive: boolean;
}

const LEVEL_EDGES = Array.from({ length: 49 }, (_, i) => Number(sigmoid((i - 22) * 0.2).toFixed(4)));
const REPEAT_WEIGHT = 0.02;
const OTHER_STRING_WEIGHT = 0.15;
const PRIOR_PENALTY = 1;
const THRESHOLDS = Array.from({ length: 9 }, (_, i) => (30 + 2.5 * i) / 100);

function labelledBags(documents: readonly HeldOutDocument[]): LabelledBag[] {
  return documents.flatMap(({ labelled, tagged, findings }) => {
    const bags = gatherBags(findings);
    const scene = bagScene(tagged, bags);
    return bags.map((bag) => ({ bag, scene, positive: labelled.genes.has(tagged.dictionary.geneId(bag.gene)) }));
  });
}

function plainEvidence(bags: readonly LabelledBag[], mentionThreshold: number): AbstractEvidence {
  const instances = bags.flatMap(({ bag, positive }) =>
    bag.names.flatMap(({ name, count }) =>
      new Array<{ positive: boolean; predicted: boolean }>(count).fill({
        positive,
        predicted: confidenceOf(name) >= mentionThreshold,
      }),
    ),
  );
  const prior = {
    features: [],
    weights: [],
    intercept: fitLogistic(
      bags.map(() => []),
      bags.map(({ positive }) => positive),
      0,
      PRIOR_PENALTY,
    ).intercept,
  };
  return {
    ...estimateRates(instances),
    mentionThreshold,
    positives: 'uniform',
    repeatWeight: 1,
    otherStringWeight: 1,
    evidenceWeight: 1,
    prior,
  };
}

/** The paper's yes-or-no BECIP. A gene is accepted with any of its mentions. */
export function fitPlainRules(documents: readonly HeldOutDocument[], mentionThreshold: number): Rules {
  return { evidence: plainEvidence(labelledBags(documents), mentionThreshold) };
}

/** BECIP with confidence levels and a learned prior, and the threshold with the best F. */
export function fitLevelRules(documents: readonly HeldOutDocument[]): Rules {
  const bags = labelledBags(documents);
  const instances = bags.flatMap(({ bag, positive }) =>
    bag.names.map(({ name }) => ({ positive, confidence: confidenceOf(name) })),
  );
  // Counted outcomes are too few for so many levels, so each instance is shared out by a fitted curve.
  const oddsOf = ({ confidence }: { confidence: number }): number =>
    logit(Math.max(1e-3, Math.min(1 - 1e-3, confidence)));
  const curve = calibrate(
    instances.map(oddsOf),
    instances.map(({ positive }) => positive),
  );
  const shared = instances.flatMap((instance) => {
    const weight = calibrated(oddsOf(instance), curve);
    return [
      { ...instance, positive: true, weight },
      { ...instance, positive: false, weight: 1 - weight },
    ];
  });
  const features = Object.keys(PRIOR_FEATURES);
  const unweighted: AbstractEvidence = {
    ...plainEvidence(bags, 0.4),
    levels: fitLevels(shared, LEVEL_EDGES),
    repeatWeight: REPEAT_WEIGHT,
    otherStringWeight: OTHER_STRING_WEIGHT,
    prior: { features, intercept: 0, weights: features.map(() => 1) },
  };
  const weigher = new BagWeigher(unweighted);
  const rows = bags.map(({ bag, scene }) => [weigher.logLikelihoodRatio(bag), ...weigher.priorTerms(bag, scene)]);
  const { intercept, weights } = fitLogistic(
    rows,
    bags.map(({ positive }) => positive),
    features.length + 1,
    PRIOR_PENALTY,
  );
  const evidence = {
    ...unweighted,
    evidenceWeight: weights[0],
    prior: { features, intercept, weights: weights.slice(1) },
  };
  return { evidence, geneThreshold: bestThreshold(judgeAll(documents, { evidence })) };
}

function bestThreshold(documents: readonly JudgedDocument[]): number {
  const whole = documents.filter(({ labelled }) => !labelled.excerpt);
  const gold = whole.reduce((sum, { labelled }) => sum + (labelled.weight ?? 1) * labelled.genes.size, 0);
  const bags = whole.flatMap((document) =>
    heldOutBags(document).map((bag) => ({ ...bag, weight: document.labelled.weight ?? 1 })),
  );
  const total = (some: typeof bags): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const scores = THRESHOLDS.map((threshold) => {
    const passing = bags.filter(({ confidence }) => confidence >= threshold);
    return total(passing.filter(({ positive }) => positive)) / (total(passing) + gold + 1);
  });
  // For calibrated confidences the best threshold is half the best F, which is far steadier than where F peaks.
  return Math.max(THRESHOLDS[0], Number(Math.max(...scores).toFixed(2)));
}

export function judgeAll<Document extends HeldOutDocument>(
  documents: readonly Document[],
  rules: Rules,
): (Document & JudgedDocument)[] {
  const weigher = new BagWeigher(rules.evidence);
  return documents.map((document) => ({
    ...document,
    verdicts: judgeGenes(document.findings, document.tagged, weigher, rules),
  }));
}

export function heldOutBags({
  labelled,
  tagged,
  verdicts,
}: JudgedDocument): { geneId: string; confidence: number; accepted: boolean; positive: boolean }[] {
  return verdicts.map(({ gene, confidence, accepted }) => {
    const geneId = tagged.dictionary.geneId(gene);
    return { geneId, confidence, accepted, positive: labelled.genes.has(geneId) };
  });
}

export function corpusEvidenceOf(documents: readonly JudgedDocument[]): CorpusEvidence {
  return fitCorpusEvidence(documents.filter(({ labelled }) => !labelled.excerpt).flatMap(heldOutBags));
}
