/** Chooses among overlapping proposals, once their names are judged. */
import { likelihood, type Proposal } from '../tag/proposals.js';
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

function inOrder(a: Finding, b: Finding): number {
  const part = ({ at, name }: Finding): number => at.names.indexOf(name.reading.text);
  return a.at.start - b.at.start || a.at.end - b.at.end || part(a) - part(b);
}

function worth(at: Proposal, names: readonly Name[]): number {
  let sum = 0.1 * likelihood(at);
  for (let i = 0; i < names.length; i++) {
    const { named, choice } = names[i];
    const repeated = i > 0 && names[i - 1].choice?.candidate.gene === choice?.candidate.gene;
    if (!repeated) sum += Math.max(named - NAME_COST, 0.1 * named);
  }
  return sum;
}

/** The findings, in order, that do not overlap and are together worth most: weighted interval scheduling. */
export function selectFindings(names: readonly Name[], reportAll: boolean): Finding[] {
  const namesAt = new Map<Proposal, Name[]>();
  for (const name of names) {
    for (const at of name.occurrences) {
      const others = namesAt.get(at);
      if (others) others.push(name);
      else namesAt.set(at, [name]);
    }
  }
  const places = [...namesAt]
    .filter(
      ([at, named]) =>
        reportAll || likelihood(at) >= REPORTED_LIKELIHOOD || named.some((name) => name.named >= REPORTED_NAMED),
    )
    .sort(([a], [b]) => a.end - b.end || b.start - a.start);
  const ends = places.map(([at]) => at.end);
  // best[i] = the most that the first i places can be worth
  const best = [0];
  places.forEach(([at, named], i) => best.push(Math.max(best[i], best[countUpTo(ends, at.start)] + worth(at, named))));
  const findings: Finding[] = [];
  for (let i = places.length; i > 0; i--) {
    if (best[i] === best[i - 1]) continue;
    const [at, named] = places[i - 1];
    for (const name of named) findings.push({ at, name });
    i = countUpTo(ends, at.start) + 1;
  }
  return findings.reverse().sort(inOrder);
}
