import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';

/** Each of Porter's steps changes only words with these endings, and is slow to find that out. */
const STEPS: [RegExp, (word: string) => string][] = [
  [/s$/, porter.step1a],
  [/(?:ed|ing)$/, porter.step1b],
  [/y$/, porter.step1c],
  [/(?:tional|[ea]nci|izer|(?:b|al|ent|e|ous)li|ation|ator|alism|ness|(?:al|iv|bil)iti|logi)$/, porter.step2],
  [/(?:icate|ative|alize|iciti|ical|ful|ness)$/, porter.step3],
  [/(?:al|[ae]nce|er|ic|[ai]ble|[ae]nt|ous?|ism|ate|iti|i[vz]e|[st]ion)$/, porter.step4],
  [/e$/, porter.step5a],
  [/ll$/, porter.step5b],
];

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  let stemmed = word;
  for (let i = 0; word.length > 2 && i < STEPS.length; i++)
    if (STEPS[i][0].test(stemmed)) stemmed = STEPS[i][1](stemmed);
  return stemmed;
}
