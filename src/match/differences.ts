/** The terms by which a mention and a dictionary name differ. */
import { COUNT_BITS, MAX_COUNT, type TermVector, type TokenIndex } from '../dictionary/token-index.js';
import { hashRange } from '../text/hash.js';
import { isDigit, isSpecifier } from '../text/keys.js';

/** Terms that make a name another gene's: the receptor is not its ligand. */
const MODIFIERS = new Set(
  'r receptor ligand inhibitor like bind associ interact relat activ regul antisens pseudogen kinas substrat convert induc antagonist'.split(
    ' ',
  ),
);

/** Extra terms are the mention's alone, and missing ones the name's alone. */
export interface TermDifferences {
  /** Numbers and single letters. */
  extraSpecifiers: number;
  missingSpecifiers: number;
  /** Whether the name lacks only a 1 or an A, as the first member of a family often does. */
  missesFirst: boolean;
  extraWords: number;
  missingWords: number;
  modifiers: number;
  numbersAgree: boolean;
  /** The share of the mention's weight that the name has. */
  held: number;
  /** Whether the mention has a term that no name has. */
  unseen: boolean;
  /** The sum of the weights that were given for the differing terms. */
  weight: number;
}

function noDifferences(): TermDifferences {
  return {
    extraSpecifiers: 0,
    missingSpecifiers: 0,
    missesFirst: false,
    extraWords: 0,
    missingWords: 0,
    modifiers: 0,
    numbersAgree: true,
    held: 1,
    unseen: false,
    weight: 0,
  };
}

export const NO_DIFFERENCES = noDifferences();

const KNOWN = 1;
const SPECIFIER = 2;
const NUMBER = 4;
const MODIFIER = 8;
const FIRST = 16;
/** The other bits of a term's traits are a hash of its first letters. */
const ROOT = ~31;
const LEAST_ROOT = 5;

function traitsOf(term: string): number {
  if (isSpecifier(term))
    return (
      KNOWN |
      SPECIFIER |
      (isDigit(term.charCodeAt(0)) ? NUMBER : 0) |
      (term === '1' || term === 'a' ? FIRST : 0) |
      (MODIFIERS.has(term) ? MODIFIER : 0)
    );
  return KNOWN | (MODIFIERS.has(term) ? MODIFIER : 0) | (hashRange(term, 0, LEAST_ROOT) & ROOT);
}

/** Words that differ only in a short ending, as pancreas and pancreatic do. Numbers and letters never match softly. */
function shareRoot(a: string, b: string): boolean {
  const root = Math.max(LEAST_ROOT, a.length - 3, b.length - 3);
  return a.length >= root && b.startsWith(a.slice(0, root));
}

export class TermComparer {
  /** By token, worked out on first use. */
  private readonly traits: Int32Array;
  /** For each of the mention's terms, how many of its uses the name has not matched. */
  private unmatched: number[] = [];
  private ownTraits: number[] = [];
  private mention?: TermVector;

  /** `termWeights` has two for each token: for its being extra, and for its being missing. */
  constructor(
    private readonly index: TokenIndex,
    private readonly termWeights: Int8Array,
  ) {
    this.traits = new Int32Array(index.rarities.length);
  }

  /** `places` is given the differing terms' places in `termWeights`. */
  differences(mention: TermVector, name: number, places?: number[]): TermDifferences {
    const { vectors, vectorStarts } = this.index;
    const { tokens, counts, weights } = mention;
    if (mention !== this.mention) this.turnTo(mention);
    const { unmatched, ownTraits } = this;
    const found = noDifferences();
    for (let i = 0; i < tokens.length; i++) unmatched[i] = counts[i];
    let held = 0;
    let lastNumber = -1;
    for (let at = vectorStarts[name]; at < vectorStarts[name + 1]; at++) {
      const token = vectors[at] >>> COUNT_BITS;
      const traits = this.traitsOf(token);
      const term = this.termFor(mention, token, traits);
      const lacking = (vectors[at] & MAX_COUNT) - (term < 0 ? 0 : unmatched[term]);
      if (term >= 0) {
        if (unmatched[term] === counts[term]) held += weights[term] * weights[term];
        unmatched[term] = Math.max(0, -lacking);
      }
      if ((traits & NUMBER) !== 0) {
        if (lacking > 0 || term < lastNumber) found.numbersAgree = false;
        lastNumber = term;
      }
      if (lacking <= 0) continue;
      found.weight += this.termWeights[2 * token + 1];
      places?.push(2 * token + 1);
      if ((traits & MODIFIER) !== 0) found.modifiers += lacking;
      if ((traits & SPECIFIER) === 0) found.missingWords += lacking;
      else found.missesFirst = (found.missingSpecifiers += lacking) === 1 && (traits & FIRST) !== 0;
    }
    for (let i = 0; i < tokens.length; i++) {
      if (unmatched[i] === 0) continue;
      if (tokens[i] < 0) found.unseen = true;
      else {
        found.weight += this.termWeights[2 * tokens[i]];
        places?.push(2 * tokens[i]);
      }
      if ((ownTraits[i] & NUMBER) !== 0) found.numbersAgree = false;
      if ((ownTraits[i] & MODIFIER) !== 0) found.modifiers += unmatched[i];
      if ((ownTraits[i] & SPECIFIER) === 0) found.extraWords += unmatched[i];
      else found.extraSpecifiers += unmatched[i];
    }
    found.held = held;
    return found;
  }

  private turnTo(mention: TermVector): void {
    const { tokens, terms } = (this.mention = mention);
    for (let i = 0; i < tokens.length; i++)
      this.ownTraits[i] = tokens[i] < 0 ? traitsOf(terms[i]) : this.traitsOf(tokens[i]);
  }

  private traitsOf(token: number): number {
    return (this.traits[token] ||= traitsOf(this.index.tokens.at(token)));
  }

  /** The mention's term that is the token, or else shares its root, or else -1. */
  private termFor({ tokens, terms }: TermVector, token: number, traits: number): number {
    for (let i = 0; i < tokens.length; i++) if (tokens[i] === token) return i;
    for (let i = 0; (traits & SPECIFIER) === 0 && i < tokens.length; i++) {
      if (((this.ownTraits[i] ^ traits) & ROOT) === 0 && shareRoot(terms[i], this.index.tokens.at(token))) return i;
    }
    return -1;
  }
}
