/** Rules out, from the word features alone, the many tokens that no plausible name covers. For the symmetric encoding. */
import type { SegmentLabels } from '../learn/crf/segments.js';
import { laneOf, PACKED_WIDTH, WEIGHT_STEP } from '../learn/crf/weight-table.js';
import { MAX_SENTENCE_TOKENS } from '../text/tokens.js';

const IMPOSSIBLE = -1 << 20;

export class Screen {
  /** For each role, the lanes of its gene and family labels. */
  private readonly lanes: Int32Array;
  /** What the transitions add to a token in each role, against the background's, in steps. */
  private readonly begin: number;
  private readonly inside: number;
  private readonly end: number;
  private readonly single: number;
  private readonly leastSteps: number;
  private readonly insides = new Int32Array(MAX_SENTENCE_TOKENS);
  private readonly ends = new Int32Array(MAX_SENTENCE_TOKENS);
  private readonly opens = new Int32Array(MAX_SENTENCE_TOKENS);

  constructor({ roles, topology }: SegmentLabels, edges: Float64Array, leastScore: number) {
    const best = (before: string, after: string): number => {
      const fitting = edges.filter(
        (_, e) => before.includes(roles[topology.from[e]]) && after === roles[topology.to[e]],
      );
      return Math.round((Math.max(...fitting) - edges[0]) / WEIGHT_STEP);
    };
    this.lanes = Int32Array.from([...'BIES'].flatMap((role) => [roles.indexOf(role) - 1, roles.lastIndexOf(role) - 1]));
    this.begin = best('O', 'B');
    this.inside = best('BI', 'I');
    this.end = best('BI', 'E') + best('E', 'O');
    this.single = best('O', 'S') + best('S', 'O');
    this.leastSteps = Math.round(leastScore / WEIGHT_STEP);
  }

  /** Sets `doubtful[t]` to 1 where the best name through token t scores enough against no name there, and else to 0. */
  mark(sums: Int32Array, length: number, doubtful: Uint8Array): void {
    const { insides, ends, opens, leastSteps } = this;
    // open[t] = max(begin[t], open[t − 1] + inside[t]): the best name that has reached t and goes on
    for (let t = 0, open = IMPOSSIBLE; t < length; t++) {
      insides[t] = this.scoreOf(sums, t, 1) + this.inside;
      ends[t] = this.scoreOf(sums, t, 2) + this.end;
      doubtful[t] = Number(Math.max(this.scoreOf(sums, t, 3) + this.single, open + ends[t]) >= leastSteps);
      opens[t] = open = Math.max(this.scoreOf(sums, t, 0) + this.begin, open + insides[t]);
    }
    // rest[t] = max(end[t], inside[t] + rest[t + 1]): the best way to finish from t
    for (let t = length - 1, rest = IMPOSSIBLE; t >= 0; t--) {
      if (opens[t] + rest >= leastSteps) doubtful[t] = 1;
      rest = Math.max(ends[t], insides[t] + rest);
    }
  }

  private scoreOf(sums: Int32Array, t: number, role: number): number {
    return Math.max(
      laneOf(sums, PACKED_WIDTH * t, this.lanes[2 * role]),
      laneOf(sums, PACKED_WIDTH * t, this.lanes[2 * role + 1]),
    );
  }
}
