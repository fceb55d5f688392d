// The five baselines of Skounakis and Craven 2003, section 4.2. Each gives 0 to a bag with no accepted instance.
import { type Random, seededRandom } from '../learn/random.js';

/** A classifier's verdict on one member of a bag. */
export interface Instance {
  confidence: number;
  accepted: boolean;
}

/** All that the baselines need of a bag, gathered an instance at a time. */
export class BaselineTally {
  size = 0;
  accepted = 0;
  highest = 0;
  sum = 0;
  /** ln of the chance that every accepted instance is wrong. */
  logAllWrong = 0;
  /** The confidence of one accepted instance, each as likely as the next. */
  drawn = 0;

  add({ confidence, accepted }: Instance, random: Random): void {
    this.size++;
    if (!accepted) return;
    this.accepted++;
    this.highest = Math.max(this.highest, confidence);
    this.sum += confidence;
    this.logAllWrong += Math.log1p(-confidence);
    if (random() * this.accepted < 1) this.drawn = confidence;
  }
}

export const BASELINES = {
  'soft-or': (bag) => bag.highest,
  'noisy-or': (bag) => Math.abs(Math.expm1(bag.logAllWrong)),
  'soft-count': (bag) => bag.sum,
  'weighted-majority': (bag) => bag.accepted ** 2 / Math.max(bag.size, 1),
  'no-combination': (bag) => bag.drawn,
} satisfies Record<string, (bag: BaselineTally) => number>;

export type BaselineName = keyof typeof BASELINES;
export const BASELINE_NAMES = Object.keys(BASELINES) as BaselineName[];

/** A function that scores bags. The seed matters to `no-combination` alone, which draws afresh for each bag. */
export function baselineScorer(name: BaselineName, seed = 1): (instances: readonly Instance[]) => number {
  const random = seededRandom(seed);
  return (instances) => {
    const tally = new BaselineTally();
    for (const instance of instances) tally.add(instance, random);
    return BASELINES[name](tally);
  };
}
