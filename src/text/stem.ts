import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  return porter.stem(word);
}
