import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';

/** Porter's rules change only words with these endings, and are slow to find that out. */
const ENDING = /(?:[seyil]|ed|ing|er|or|ion|ism|ic|nt|ou)$/;

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  return ENDING.test(word) ? porter.stem(word) : word;
}
