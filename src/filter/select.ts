/** Chooses among overlapping proposals, once their names are judged. */
import { likelihood, type Proposal } from '../tag/proposals.js';
import { sortFew } from '../text/sort.js';
import { countUpTo } from '../text/span.js';
import type { Name } from './name.js';

/** One name at one place. The parts of a composite share their place. */
export interface Finding {
  at: Proposal;
  name: Name;
}

/** A doubtful name is still reported where the tagger or the filter gives it this much. */
const REPORTED_LIKELIHOOD = 0.4;
const REPORTED_NAMED = 0.05;
/** What a name must be worth before two short ones beat one long one, as BCR and ABL1 beat BCR-ABL1. */
const NAME_COST = 0.25;

export function allFindings(names: readonly Name[]): Finding[] {
  return names.flatMap((name) => name.occurrences.map((at) => ({ at, name }))).sort(inOrder);
}

function partOf({ at, name }: Finding): number {
  return at.names.indexOf(name.reading.text);
}

function inOrder(a: Finding, b: Finding): number {
  return a.at.start - b.at.start || a.at.end - b.at.end || partOf(a) - partOf(b);
}

/** A proposal with the names that it stands for. */
interface Place {
  at: Proposal;
  names: Name[];
  /** The most that it and the places before it can be worth, and how many of those end before it starts. */
  best: number;
  clear: number;
}

function worth({ at, names }: Place): number {
  let sum = 0.1 * likelihood(at);
  for (let i = 0; i < names.length; i++) {
    const { named, choice } = names[i];
    const repeated = i > 0 && names[i - 1].choice?.candidate.gene === choice?.candidate.gene;
    if (!repeated) sum += Math.max(named - NAME_COST, 0.1 * named);
  }
  return sum;
}

function isReported({ at, names }: Place): boolean {
  return likelihood(at) >= REPORTED_LIKELIHOOD || names.some(({ named }) => named >= REPORTED_NAMED);
}

/** In order of their ends. */
function placesOf(names: readonly Name[], reportAll: boolean): Place[] {
  const places: Place[] = [];
  let composites: Map<Proposal, Place> | undefined;
  for (const name of names) {
    for (const at of name.occurrences) {
      const known = at.names.length > 1 ? composites?.get(at) : undefined;
      if (known) known.names.push(name);
      else places.push({ at, names: [name], best: 0, clear: 0 });
      if (!known && at.names.length > 1) (composites ??= new Map()).set(at, places[places.length - 1]);
    }
  }
  return sortFew(
    reportAll ? places : places.filter(isReported),
    (a, b) => a.at.end - b.at.end || b.at.start - a.at.start,
  );
}

/** The findings, in order, that do not overlap and are together worth most: weighted interval scheduling. */
export function selectFindings(names: readonly Name[], reportAll: boolean): Finding[] {
  const places = placesOf(names, reportAll);
  const ends = places.map(({ at }) => at.end);
  const bestOf = (count: number): number => (count > 0 ? places[count - 1].best : 0);
  places.forEach((place, i) => {
    place.clear = countUpTo(ends, place.at.start);
    place.best = Math.max(bestOf(i), bestOf(place.clear) + worth(place));
  });
  const findings: Finding[] = [];
  for (let count = places.length; count > 0; count--) {
    if (bestOf(count) === bestOf(count - 1)) continue;
    const { at, names: named, clear } = places[count - 1];
    for (const name of named) findings.push({ at, name });
    count = clear + 1;
  }
  return sortFew(findings.reverse(), inOrder);
}
