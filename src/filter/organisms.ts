/** The words that say which species a text is about. */

import type { Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';

export const ORGANISM = { none: 0, human: 1, people: 2, rodent: 3, vertebrate: 4, distant: 5, virus: 6 } as const;

const CUES: [number, string][] = [
  [ORGANISM.human, 'human humans sapiens'],
  [
    ORGANISM.people,
    'patient patients women men woman man children child infants subjects individuals participants volunteers ' +
      'families proband probands cohort donors boy girl persons people hela hek293 hek jurkat hepg2 huvec huvecs a549 mcf mcf7',
  ],
  [
    ORGANISM.rodent,
    'mouse mice murine musculus rat rats rattus rodent rodents c57bl balb wistar sprague 3t3 mefs raw264 pc12',
  ],
  [
    ORGANISM.vertebrate,
    'zebrafish danio xenopus chicken chickens chick avian bovine cattle cow cows porcine pig pigs piglets swine sheep ' +
      'ovine goat goats rabbit rabbits canine dog dogs feline equine horses hamster hamsters fish medaka salmon trout carp frog macaques',
  ],
  [
    ORGANISM.distant,
    'yeast yeasts saccharomyces cerevisiae pombe schizosaccharomyces candida aspergillus neurospora fungal fungus ' +
      'drosophila melanogaster fly flies insect insects mosquito elegans caenorhabditis nematode worms dictyostelium ' +
      'arabidopsis thaliana plant plants rice maize wheat tomato seedlings chlamydomonas plasmodium trypanosoma ' +
      'escherichia coli bacillus subtilis salmonella pseudomonas staphylococcus streptococcus mycobacterium',
  ],
  [ORGANISM.virus, 'virus viral hiv siv htlv sv40 ebv hpv hpv16 hcv hbv hsv cmv adenovirus influenza cov'],
];
const ORGANISM_OF_WORD = new Map(CUES.flatMap(([organism, words]) => words.split(' ').map((word) => [word, organism])));

export interface Organisms {
  /** The tokens that name an organism, in order, and for each its entry in `ORGANISM`. */
  tokens: number[];
  kinds: number[];
  /** By entry in `ORGANISM`. */
  counts: number[];
  titleCounts: number[];
}

export class OrganismFinder {
  private readonly words = new TypeTable(
    1,
    ({ lower }, rows, at) => (rows[at] = ORGANISM_OF_WORD.get(lower) ?? ORGANISM.none),
  );

  find({ types, starts, vocabulary }: Tokens, titleEnd: number): Organisms {
    const words = this.words.of(vocabulary);
    const found: Organisms = {
      tokens: [],
      kinds: [],
      counts: [0, 0, 0, 0, 0, 0, 0],
      titleCounts: [0, 0, 0, 0, 0, 0, 0],
    };
    for (let t = 0; t < types.length; t++) {
      const organism = words[types[t]];
      if (organism === ORGANISM.none) continue;
      found.tokens.push(t);
      found.kinds.push(organism);
      found.counts[organism]++;
      if (starts[t] < titleEnd) found.titleCounts[organism]++;
    }
    return found;
  }
}
