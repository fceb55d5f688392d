/** Features of a name in its document, whichever gene it may mean. */
import { likelihood, type Proposal } from '../tag/proposals.js';
import { feature, type Feature, type Scene } from './feature.js';
import type { Name } from './name.js';

export type NameFeature = Feature<[name: Name, scene: Scene]>;

function mean({ occurrences }: Name, value: (at: Proposal) => number): number {
  let sum = 0;
  for (const at of occurrences) sum += value(at);
  return sum / occurrences.length;
}

/** 1 for a hyphen, 2 for a slash, 3 for a bracket, 4 for a plus. */
function markKind(char: string | undefined): number {
  return char === '-' ? 1 : char === '/' ? 2 : char === '(' || char === ')' ? 3 : char === '+' ? 4 : 0;
}

export const TAGGER_FEATURES: Record<string, NameFeature> = {
  'tagged-gene': feature("the tagger's belief that this is a gene", 1, ({ best }) => best.gene),
  'tagged-gene-mean': feature("the tagger's belief that this is a gene, over all its occurrences", 1, (name) =>
    mean(name, (at) => at.gene),
  ),
  'tagged-family-mean': feature("the tagger's belief that this is a family or domain", 0, (name) =>
    mean(name, (at) => at.family),
  ),
  'gene-not-family': feature(
    "the tagger's preference for a gene over a family",
    1,
    ({ best }) => (best.gene + 0.005) / (likelihood(best) + 0.01),
  ),
  'in-name': feature("the tagger's belief that these words are part of some name", 1, ({ best }) => best.inName),
  'in-name-mean': feature("the tagger's belief that its occurrences are part of some name", 1, (name) =>
    mean(name, (at) => at.inName),
  ),
  'longer-span': feature("the tagger's belief that the name is longer", 0, ({ best }) => best.outer),
  'in-family-name': feature("the tagger's belief that it is part of a family's or domain's name", -1, (name) =>
    mean(name, (at) => at.outerFamily),
  ),
  'shorter-span': feature("the tagger's belief that the name is shorter", 0, ({ best }) => best.inner),
  nested: feature('whether it stands inside a longer dictionary name', -1, (name) =>
    mean(name, (at) => Number(at.nested)),
  ),
  'name-before': feature('whether the word before belongs to a name', 0, ({ best }, { inName }) =>
    best.first > 0 ? inName[best.first - 1] : 0,
  ),
  'name-after': feature('whether the word after belongs to a name', 0, ({ best }, { inName }) =>
    best.last + 1 < inName.length ? inName[best.last + 1] : 0,
  ),
  'mark-before': feature('the mark before the name', 0, ({ best }, { tokens }) =>
    markKind(tokens.text[best.start - 1]),
  ),
  'mark-after': feature('the mark after the name', 0, ({ best }, { tokens }) => markKind(tokens.text[best.end])),
  occurrences: feature('how often the name occurs', 1, ({ occurrences }) => occurrences.length),
  'in-title': feature('whether the name is in the title', 1, ({ occurrences }, { titleEnd }) =>
    Number(occurrences[0].start < titleEnd),
  ),
  'text-length': feature('the length of the text', 0, (_, { tokens }) => Math.min(tokens.count, 100)),
  composite: feature('whether the name is part of a list or range', 0, ({ best }) => best.names.length - 1),
  paired: feature('whether it is half of a fusion or pair', 0, ({ best }) => best.paired),
  extensions: feature('numbered forms of the name elsewhere in the text', 0, ({ extensions }) => extensions),
  siblings: feature('names in the text that differ only in a last number or letter', 0, ({ siblings }) => siblings),
};

const ROLES = { long: 1, stem: 2, short: 3 };

export const NEIGHBOUR_FEATURES: Record<string, NameFeature> = {
  'word-after': feature(
    'how often the word after it followed a gene in training',
    1,
    ({ neighbours }) => neighbours.after,
  ),
  'word-before': feature(
    'how often the word before it led up to a gene in training',
    1,
    ({ neighbours }) => neighbours.before,
  ),
  'last-word': feature(
    "how often its last word ended a gene's name in training",
    1,
    ({ neighbours }) => neighbours.last,
  ),
};

export const USAGE_FEATURES: Record<string, NameFeature> = {
  usage: feature("whether texts worded like this one mean a single gene by a family's name", 1, ({ usage }) => usage),
};

export const PARTNER_FEATURES: Record<string, NameFeature> = {
  'partner-role': feature('whether the text defines it as an abbreviation or long form', 0, ({ partner }) =>
    partner ? ROLES[partner.role] : 0,
  ),
  'partner-gene': feature(
    "the tagger's belief that its long or short form is a gene",
    1,
    ({ partner }) => partner?.gene ?? 0.5,
  ),
  'partner-family': feature(
    "the tagger's belief that its long or short form is a family",
    0,
    ({ partner }) => partner?.family ?? 0,
  ),
  'partner-in-name': feature(
    "the tagger's belief that its long or short form is any name",
    1,
    ({ partner }) => partner?.inName ?? 0.7,
  ),
  'partner-members': feature(
    'whether its long or short form names a family',
    0,
    ({ partner }) => partner?.reading.members.length ?? 0,
  ),
};
