/** Porter's stemmer: `natural`'s, with short cuts through its slowest steps. */
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';

type Step = [ending: RegExp, apply: (word: string) => string];

const VOWELS = 'aeiou';

/** Porter's measure of a word's start: how often a consonant follows a vowel. Not for words with a y. */
function measureOf(word: string, end: number): number {
  let measure = 0;
  for (let i = 1; i < end; i++) if (VOWELS.includes(word[i - 1]) && !VOWELS.includes(word[i])) measure++;
  return measure;
}

/** Where the word has no y and a long enough start, the step simply replaces its longest ending. */
function replacing(rules: string, leastMeasure: number, step: (word: string) => string): Step {
  const replacements = new Map(rules.split(' ').map((rule) => [rule.split('>')[0], rule.split('>')[1] ?? '']));
  const ending = new RegExp(`(?:${[...replacements.keys()].join('|')})$`);
  const apply = (word: string): string => {
    const at = word.search(ending);
    const isPlain = !word.includes('y') && measureOf(word, at) >= leastMeasure;
    return isPlain ? word.slice(0, at) + (replacements.get(word.slice(at)) as string) : step(word);
  };
  return [ending, apply];
}

/** Each step changes only words with these endings, and is slow to find that out. */
const STEPS: Step[] = [
  [/[^s]s$/, (word) => (word.endsWith('es') ? porter.step1a(word) : word.slice(0, -1))],
  [/(?:ed|ing)$/, porter.step1b],
  [/y$/, porter.step1c],
  replacing(
    'ational>ate tional>tion enci>ence anci>ance izer>ize abli>able bli>ble alli>al entli>ent eli>e ousli>ous ' +
      'ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble logi>log',
    1,
    porter.step2,
  ),
  replacing('icate>ic ative alize>al iciti>ic ical>ic ful ness', 1, porter.step3),
  replacing(
    'al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize sion>s tion>t',
    2,
    porter.step4,
  ),
  replacing('e', 2, porter.step5a),
  [/ll$/, porter.step5b],
];

/** The Porter stem of a lower-case word. */
export function stem(word: string): string {
  let stemmed = word;
  for (let i = 0; word.length > 2 && i < STEPS.length; i++)
    if (STEPS[i][0].test(stemmed)) stemmed = STEPS[i][1](stemmed);
  return stemmed;
}
