/** Words for what the pipeline keeps as codes. */
import { NAME_KINDS } from '../dictionary/gene-record.js';
import type { Reason } from '../pipeline/explanation.js';

/** In the matcher's order, which gives each its code. */
const ROUTES: Record<string, string> = {
  exact: 'exact name',
  variant: 'variant of the name',
  reordered: 'other words or order',
  remembered: 'seen in training',
  near: 'match score',
  abbreviation: 'long or short form',
  top: 'the top match',
};

export function routeInWords(route: string): string {
  return ROUTES[route] ?? route;
}

const MARKS = ['none', 'a hyphen', 'a slash', 'a bracket', 'a plus'];

const CODES: Record<string, Record<number, string>> = {
  'name-kind': NAME_KINDS,
  route: Object.values(ROUTES),
  'best-route': Object.values(ROUTES),
  rewrite: {
    [-1]: 'nothing',
    ...['an affix', 'the form of a microRNA', 'words in brackets', 'a size', 'a word cut to its initial', 'a plural'],
  },
  'mark-before': MARKS,
  'mark-after': MARKS,
  'partner-role': ['no', 'an abbreviation', 'built on an abbreviation', 'a long form'],
  'partner-key': ['no', 'in another word order, or in training', 'yes'],
  'protein-coding': ['a pseudogene, or unknown', 'no', 'yes'],
  location: { [-1]: 'only other places', ...['no place', 'its chromosome', 'its band'] },
};

export function featureValue({ feature, value }: Reason): string {
  if (feature === 'is-member') return value < 0 ? 'no' : 'yes';
  return CODES[feature]?.[value] ?? String(Math.abs(value) < 10 ? Number(value.toPrecision(2)) : Math.round(value));
}
