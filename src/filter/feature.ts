import type { Dictionary } from '../dictionary/dictionary.js';
import { InputError } from '../errors.js';
import type { Tokens } from '../text/tokens.js';

/** One definition serves training, scoring and explanation. */
export interface Feature<Inputs extends unknown[]> {
  /** What it measures, in words for a curator. */
  says: string;
  /** 1 where more may only count in favour, −1 only against, 0 either way. */
  direction: number;
  value: (...inputs: Inputs) => number;
}

export function feature<Inputs extends unknown[]>(
  says: string,
  direction: number,
  value: (...inputs: Inputs) => number,
): Feature<Inputs> {
  return { says, direction, value };
}

/** The document, as features see it. */
export interface Scene {
  tokens: Tokens;
  inName: Float32Array;
  /** The sum of `inName`. */
  namedTokens: number;
  /** Where the title ends in the folded text. */
  titleEnd: number;
  dictionary: Dictionary;
}

/** The features that a model names. */
export function pickFeatures<Picked>(known: Record<string, Picked>, names: readonly string[]): Picked[] {
  const unknown = names.filter((name) => !Object.hasOwn(known, name));
  if (unknown.length > 0)
    throw new InputError(`the model needs a newer genepin (for the features ${unknown.join(', ')})`);
  return names.map((name) => known[name]);
}
