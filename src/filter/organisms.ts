/** The words that say which species a text is about. */
import { stemOfWord } from '../text/keys.js';
import { type Tokens, TypeCache } from '../text/tokens.js';

export const ORGANISM = { none: 0, human: 1, people: 2, rodent: 3, vertebrate: 4, distant: 5 } as const;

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
];
const ORGANISM_OF_WORD = new Map(CUES.flatMap(([organism, words]) => words.split(' ').map((word) => [word, organism])));

/** Learned weights of word stems, for the log-odds that a text's genes are human. */
export interface WordWeights {
  intercept: number;
  byStem: ReadonlyMap<string, number>;
}

export interface Organisms {
  /** The tokens that name an organism, in order, and for each its entry in `ORGANISM`. */
  tokens: number[];
  kinds: number[];
  /** By entry in `ORGANISM`. */
  counts: number[];
  titleCounts: number[];
  /** The log-odds from all the text's words. */
  wording: number;
}

export function wordStem(word: string): string {
  return stemOfWord(word.toLowerCase());
}

/** Keeps the sum of a text's word weights from growing with its length. */
export function wordingScale(distinctWords: number): number {
  return 1 / Math.sqrt(Math.max(1, distinctWords));
}

export class OrganismFinder {
  private readonly words: TypeCache<{ organism: number; weight: number; seenIn: number }>;
  private document = 0;

  constructor(private readonly weights: WordWeights) {
    this.words = new TypeCache((word) => ({
      organism: ORGANISM_OF_WORD.get(word.toLowerCase()) ?? ORGANISM.none,
      weight: weights.byStem.get(wordStem(word)) ?? 0,
      seenIn: 0,
    }));
  }

  find({ types, starts, vocabulary }: Tokens, titleEnd: number): Organisms {
    const words = this.words.of(vocabulary);
    const found: Organisms = {
      tokens: [],
      kinds: [],
      counts: [0, 0, 0, 0, 0, 0],
      titleCounts: [0, 0, 0, 0, 0, 0],
      wording: 0,
    };
    let distinct = 0;
    let sum = 0;
    this.document++;
    for (let t = 0; t < types.length; t++) {
      const word = words[types[t]];
      if (word.seenIn !== this.document) {
        word.seenIn = this.document;
        sum += word.weight;
        distinct++;
      }
      if (word.organism === ORGANISM.none) continue;
      found.tokens.push(t);
      found.kinds.push(word.organism);
      found.counts[word.organism]++;
      if (starts[t] < titleEnd) found.titleCounts[word.organism]++;
    }
    found.wording = this.weights.intercept + sum * wordingScale(distinct);
    return found;
  }
}
