/** From judged names to the decisions on genes and mentions. */
import { type Bag, type BagOdds, bagScene, type BagWeigher, confidenceOf, gatherBags } from '../evidence/abstract.js';
import type { Scene } from '../filter/feature.js';
import { addedChoice } from '../filter/filter.js';
import type { Name } from '../filter/name.js';
import type { Finding } from '../filter/select.js';
import type { RejectionReason } from '../formats/result.js';
import { sigmoid } from '../learn/logistic.js';
import { sortFew } from '../text/sort.js';
import type { ModelParts } from './model.js';

export interface GeneVerdict extends Bag, BagOdds {
  confidence: number;
  /** By the model's own rule. */
  accepted: boolean;
}

export type Rules = Pick<ModelParts, 'evidence' | 'geneThreshold'>;

const CONFIDENCE_STEPS = 1e4;

export function rounded(confidence: number): number {
  return Math.round(confidence * CONFIDENCE_STEPS) / CONFIDENCE_STEPS;
}

/** Most confident first. */
export function judgeGenes(
  findings: readonly Finding[],
  scene: Scene,
  weigher: BagWeigher,
  rules: Rules,
): GeneVerdict[] {
  const bags = gatherBags(findings);
  const context = bagScene(scene, bags);
  const verdicts = bags.map((bag) => {
    const { prior, evidence } = weigher.weigh(bag, context);
    const best = bag.names[0].name;
    // The user's word on a name is not for the abstract's prior to overrule.
    const confidence = rounded(Math.max(sigmoid(prior + evidence), addedChoice(best, scene) ? confidenceOf(best) : 0));
    const accepted =
      rules.geneThreshold === undefined
        ? confidenceOf(best) >= rules.evidence.mentionThreshold
        : confidence >= rules.geneThreshold;
    return { gene: bag.gene, names: bag.names, prior, evidence, confidence, accepted };
  });
  return sortFew(verdicts, (a, b) => b.confidence - a.confidence || b.prior + b.evidence - a.prior - a.evidence);
}

/** A rejected gene has no accepted mention, and an accepted gene has at least its best one, with its long or short form. */
export function acceptedNames(verdicts: readonly GeneVerdict[], { evidence }: Rules): Set<Name> {
  const accepted = new Set<Name>();
  for (const verdict of verdicts) {
    if (!verdict.accepted) continue;
    verdict.names.forEach(({ name }, rank) => {
      const best = verdict.names[0].name;
      const defines =
        name.partner?.reading.text === best.reading.text || best.partner?.reading.text === name.reading.text;
      if (rank === 0 || defines || confidenceOf(name) >= evidence.mentionThreshold) accepted.add(name);
    });
  }
  return accepted;
}

export function reasonAgainst({ choice, reading, named, human, best }: Name): RejectionReason {
  if (reading.dropped === 'blocked' && !choice) return 'blocked';
  if (choice && human < 0.5 && human < named) return 'nonhuman';
  if (named < 0.5 && (best.family > Math.max(0.4, best.gene) || (best.family > 0.1 && reading.members.length > 1)))
    return 'family';
  return choice ? 'filter' : (reading.dropped ?? 'no-match');
}
