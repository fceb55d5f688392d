/** Features of a mention's text alone. */
import { ROUTE } from '../match/reading.js';
import { isSpecifier } from '../text/keys.js';
import { feature } from './feature.js';
import type { ReadingFeature } from './score-features.js';

/** A share that is drawn towards one half while the counts are small. */
export function share(part: number, whole: number): number {
  return (part + 0.5) / (whole + 1);
}

/** The characters with codes from `low` to `high`. */
function countOf(text: string, low: number, high: number): number {
  let count = 0;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) >= low && text.charCodeAt(i) <= high) count++;
  return count;
}

export const STRING_FEATURES: Record<string, ReadingFeature> = {
  length: feature('the length of the name', 0, ({ text }) => text.length),
  'key-length': feature('the length of the name with Greek letters as one letter', 0, ({ key }) =>
    Math.min(key.length, 8),
  ),
  'only-specifiers': feature('whether the name is only numbers and single letters', -1, ({ terms }) =>
    Number(terms.every(isSpecifier)),
  ),
  words: feature('the number of words in the name', 0, ({ text }) => 1 + countOf(text, 32, 32)),
  capitals: feature('the capital letters in the name', 0, ({ text }) => countOf(text, 65, 90) / text.length),
  'has-digit': feature('whether the name has a digit', 0, ({ text }) => Number(countOf(text, 48, 57) > 0)),
  'has-specifier': feature('whether the name has a number or letter that picks a family member', 0, ({ terms }) =>
    Number(terms.some(isSpecifier)),
  ),
  plural: feature('whether the name is a plural', -1, ({ text }) => Number(/[^sui]s$/.test(text))),
  'size-name': feature('whether the name is only a size, such as p54', 0, ({ text }) =>
    Number(/^(?:p|gp|pp)\d+$/i.test(text)),
  ),
  'rarest-term': feature('how rare the rarest word of the name is', 0, ({ vector }) =>
    vector.tokens.includes(-1) ? 2 : Math.max(0, ...vector.weights),
  ),
  members: feature('how many genes are numbered members of a family of this name', 0, ({ members }) => members.length),
  'keyed-genes': feature(
    'how many genes have this name',
    0,
    ({ candidates }) => candidates.filter(({ route }) => route <= ROUTE.reordered).length,
  ),
  'best-route': feature(
    'how the best candidate was found',
    0,
    ({ candidates }) => candidates[0]?.route ?? ROUTE.abbreviation,
  ),
};

export const MEMORY_FEATURES: Record<string, ReadingFeature> = {
  'times-seen': feature('how often the training abstracts have this string', 0, ({ record }) =>
    Math.min(record.seen, 8),
  ),
  'record-as-gene': feature('how often this string was a gene in training', 1, ({ record }) =>
    share(record.asGene, record.seen),
  ),
  'defined-as-gene': feature('how often other abstracts define this string as a gene', 1, ({ defined }) =>
    share(defined.asGene, defined.seen),
  ),
  'used-as-gene': feature('how often this string looks like a gene in other abstracts', 1, ({ used }) =>
    share(used.asGene, used.seen),
  ),
  'times-used': feature('how common this string is in other abstracts', 0, ({ used }) => used.seen),
  'record-as-family': feature(
    'how often this string was a family in training',
    -1,
    ({ record }) => record.asFamily / (record.seen + 1),
  ),
};
