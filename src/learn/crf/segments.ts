/** Labels that mark segments of a sequence, and the segments' probabilities. */
import type { Lattice, Topology } from './lattice.js';

/** The roles of a segment's positions, and of the position after it. */
const ENCODINGS = {
  /** Begin, inside, end, single: the same in both directions. */
  symmetric: (length: number): string => (length === 1 ? 'S' : `B${'I'.repeat(length - 2)}E`),
  /** BIO split by the label before, which puts every feature on the transitions and makes the direction matter. */
  directed: (length: number): string => `${length === 1 ? 'B' : `BJ${'I'.repeat(length - 2)}`}A`,
};
export type Encoding = keyof typeof ENCODINGS;

const FOLLOWERS: Record<Encoding, Record<string, string>> = {
  symmetric: { O: 'OBS', B: 'IE', I: 'IE', E: 'OBS', S: 'OBS' },
  directed: { O: 'OB', B: 'JAB', J: 'IAB', I: 'IAB', A: 'OB' },
};
const OPENING = 'BS';
const CONTINUING = 'JIE';

/** Positions `first` to `last`, inclusive. `classes` are those that the segment may belong to. */
export interface LabelledSegment {
  first: number;
  last: number;
  classes: readonly number[];
}

export interface ScoredSegment {
  first: number;
  last: number;
  /** For each class, the probability that exactly these positions form a segment of it. */
  probabilities: number[];
}

export class SegmentLabels {
  readonly topology: Topology;
  /** By label: its class, or -1 outside segments. */
  readonly classOf: number[];
  readonly roles: string[];
  private readonly opening: number[];
  private readonly continuingEdges: number[];
  /** For `followSegment`: by label and then by class, the sums at one position and at the next. */
  private readonly scratch: Float64Array;

  constructor(
    private readonly encoding: Encoding,
    private readonly classCount: number,
  ) {
    const followers = FOLLOWERS[encoding];
    const labels = Object.keys(followers).flatMap((role) =>
      (OPENING + CONTINUING).includes(role)
        ? Array.from({ length: classCount }, (_, of) => ({ role, of }))
        : [{ role, of: -1 }],
    );
    const edges = labels.flatMap((before, from) =>
      labels.flatMap(({ role, of }, to) =>
        followers[before.role].includes(role) && (!CONTINUING.includes(role) || of === before.of) ? [{ from, to }] : [],
      ),
    );
    // A sequence ends on the background, which a directed segment cannot reach but through A.
    if (encoding === 'directed') labels.forEach(({ of }, from) => of >= 0 && edges.push({ from, to: 0 }));
    this.roles = labels.map(({ role }) => role);
    this.classOf = labels.map(({ of }) => of);
    this.opening = labels.flatMap(({ role }, label) => (OPENING.includes(role) ? [label] : []));
    this.continuingEdges = edges.flatMap(({ to }, edge) => (CONTINUING.includes(this.roles[to]) ? [edge] : []));
    this.scratch = new Float64Array(2 * (labels.length + classCount));
    this.topology = {
      labelCount: labels.length,
      from: Int32Array.from(edges, ({ from }) => from),
      to: Int32Array.from(edges, ({ to }) => to),
    };
  }

  /** For each position, the set of labels that agree with these segments, as bits. The segments must not overlap. */
  allowedLabels(length: number, segments: readonly LabelledSegment[]): Int32Array {
    const allowed = new Int32Array(length).fill(1);
    for (const { first, last, classes } of segments.toSorted((a, b) => a.first - b.first)) {
      [...ENCODINGS[this.encoding](last - first + 1)].slice(0, length - first).forEach((role, offset) => {
        const fits = (label: number): boolean => this.classOf[label] < 0 || classes.includes(this.classOf[label]);
        allowed[first + offset] = this.roles.reduce(
          (bits, r, l) => (r === role && fits(l) ? bits | (1 << l) : bits),
          0,
        );
      });
    }
    return allowed;
  }

  segmentsOf(path: readonly number[]): LabelledSegment[] {
    const segments: LabelledSegment[] = [];
    path.forEach((label, t) => {
      if (this.opening.includes(label)) segments.push({ first: t, last: t, classes: [this.classOf[label]] });
      else if (this.classOf[label] >= 0) segments[segments.length - 1].last = t;
    });
    return segments;
  }

  /** Every segment with a probability of at least `least`, all classes together. Call it after `forwardBackward`. */
  likelySegments(lattice: Lattice, least: number): ScoredSegment[] {
    const { alpha, beta } = lattice;
    const { opening } = this;
    const segments: ScoredSegment[] = [];
    for (let first = 0, at = 0; first < lattice.length; first++, at += this.topology.labelCount) {
      let opens = 0;
      for (let i = 0; i < opening.length; i++) opens += alpha[at + opening[i]] * beta[at + opening[i]];
      if (opens >= least) this.followSegment(lattice, first, least, segments);
    }
    return segments;
  }

  /** Runs the forward sums over only the paths that open a segment at `first`. What does not go on, ends. */
  private followSegment(lattice: Lattice, first: number, least: number, segments: ScoredSegment[]): void {
    const { labelCount, from, to } = this.topology;
    const { alpha, beta, potentials, edgePotentials } = lattice;
    const { opening, continuingEdges, classOf, classCount, scratch } = this;
    const width = labelCount + classCount;
    for (let i = 0; i < width; i++) scratch[i] = 0;
    for (let i = 0; i < opening.length; i++) {
      const at = first * labelCount + opening[i];
      scratch[opening[i]] = alpha[at];
      scratch[labelCount + classOf[opening[i]]] += alpha[at] * beta[at];
    }
    for (let last = first, now = 0; ; last++, now = width - now) {
      const next = width - now;
      for (let i = 0; i < width; i++) scratch[next + i] = 0;
      const at = (last + 1) * labelCount;
      for (let i = 0; last + 1 < lattice.length && i < continuingEdges.length; i++) {
        const e = continuingEdges[i];
        const sum = scratch[now + from[e]] * edgePotentials[e] * potentials[at + to[e]];
        scratch[next + to[e]] += sum;
        scratch[next + labelCount + classOf[to[e]]] += sum * beta[at + to[e]];
      }
      let ends = 0;
      let goesOn = 0;
      for (let of = labelCount; of < width; of++) {
        const ending = Math.max(0, scratch[now + of] - scratch[next + of]);
        scratch[now + of] = ending;
        ends += ending;
        goesOn += scratch[next + of];
      }
      if (ends >= least) {
        const probabilities = new Array<number>(classCount);
        for (let of = 0; of < classCount; of++) probabilities[of] = scratch[now + labelCount + of];
        segments.push({ first, last, probabilities });
      }
      if (!(goesOn >= least)) return;
    }
  }
}
