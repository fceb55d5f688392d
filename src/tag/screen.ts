/** Rules out, far quicker than the lattice could, the many tokens that no plausible name covers. */
import type { SegmentLabels } from '../learn/crf/segments.js';
import { highLane, lowLane, PACKED_WIDTH, WEIGHT_STEP } from '../learn/crf/weight-table.js';
import { MAX_SENTENCE_TOKENS } from '../text/tokens.js';

const IMPOSSIBLE = -1 << 20;
/** The labels after the background, whose lanes `mark` reads. */
const ROLES = 'BBIIEESS';

/** Math.max compiles to a branch, which these scores would mispredict half the time. */
function larger(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (a - (difference & (difference >> 31))) | 0;
}

export class Screen {
  /** What the transitions add to a token in each role, against the background's, in steps. */
  private readonly begin: number;
  private readonly inside: number;
  private readonly end: number;
  private readonly single: number;
  private readonly insides = new Int32Array(MAX_SENTENCE_TOKENS);
  private readonly ends = new Int32Array(MAX_SENTENCE_TOKENS);
  private readonly opens = new Int32Array(MAX_SENTENCE_TOKENS);

  constructor({ roles, topology }: SegmentLabels, edges: Float64Array) {
    if (roles.slice(1).join('') !== ROLES) throw new RangeError('only symmetric labels of two classes can be screened');
    const best = (before: string, after: string): number => {
      const fitting = edges.filter(
        (_, e) => before.includes(roles[topology.from[e]]) && after === roles[topology.to[e]],
      );
      return Math.round((Math.max(...fitting) - edges[0]) / WEIGHT_STEP) | 0;
    };
    this.begin = best('O', 'B');
    this.inside = best('BI', 'I');
    this.end = best('BI', 'E') + best('E', 'O');
    this.single = best('O', 'S') + best('S', 'O');
  }

  /**
   * For the tokens from `from` up to `to`, sets `doubtful[t]` to 1 where the best name through token t scores at least
   * `leastScore` against no name there, and else to 0.
   */
  mark(sums: Int32Array, from: number, to: number, leastScore: number, doubtful: Uint8Array): void {
    const { insides, ends, opens, begin, inside, end, single } = this;
    const leastSteps = Math.round(leastScore / WEIGHT_STEP) | 0;
    // open[t] = max(begin[t], open[t − 1] + inside[t]): the best name that has reached t and goes on
    for (let t = from, at = PACKED_WIDTH * from, open = IMPOSSIBLE; t < to; t++, at += PACKED_WIDTH) {
      const asBegin = (larger(lowLane(sums[at]), lowLane(sums[at + 1])) + begin) | 0;
      const asInside = (larger(highLane(sums[at]), highLane(sums[at + 1])) + inside) | 0;
      const asEnd = (larger(lowLane(sums[at + 2]), lowLane(sums[at + 3])) + end) | 0;
      const asSingle = (larger(highLane(sums[at + 2]), highLane(sums[at + 3])) + single) | 0;
      insides[t] = asInside;
      ends[t] = asEnd;
      doubtful[t] = +(larger(asSingle, (open + asEnd) | 0) >= leastSteps);
      opens[t] = open = larger(asBegin, (open + asInside) | 0);
    }
    // rest[t] = max(end[t], inside[t] + rest[t + 1]): the best way to finish from t
    for (let t = to - 1, rest = IMPOSSIBLE; t >= from; t--) {
      doubtful[t] |= +(((opens[t] + rest) | 0) >= leastSteps);
      rest = larger(ends[t], (insides[t] + rest) | 0);
    }
  }
}
