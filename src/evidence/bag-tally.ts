import type { Random } from '../learn/random.js';
import { BaselineTally, type Instance } from './baselines.js';
import { levelOf, type Levels } from './levels.js';

/** All that any corpus-level method needs of a bag, in a fixed amount of memory. */
export class BagTally extends BaselineTally {
  readonly levelCounts: number[];
  readonly levelConfidences: number[];

  constructor(private readonly levels: Levels) {
    super();
    this.levelCounts = levels.positive.map(() => 0);
    this.levelConfidences = levels.positive.map(() => 0);
  }

  override add(instance: Instance, random: Random): void {
    super.add(instance, random);
    const level = levelOf(this.levels, instance.confidence);
    this.levelCounts[level]++;
    this.levelConfidences[level] += instance.confidence;
  }

  /** The confidences are calibrated, so their sum is the expected number of positive instances. */
  get expected(): number {
    return this.levelConfidences.reduce((sum, part) => sum + part);
  }
}
