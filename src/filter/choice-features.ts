/** Features of one gene as the meaning of a name. */
import { LAST_OFFICIAL_KIND } from '../dictionary/gene-record.js';
import { timesAsGene } from '../match/memory.js';
import { ROUTE } from '../match/reading.js';
import type { Dictionary } from '../dictionary/dictionary.js';
import { toAscii } from '../text/fold.js';
import { initialisms } from '../text/initialisms.js';
import { REWRITES } from '../text/variants.js';
import { feature, type Feature, type Scene } from './feature.js';
import type { Choice, Name } from './name.js';

export type ChoiceFeature = Feature<[choice: Choice, name: Name, scene: Scene]>;

const REWRITE_ORDER: (string | undefined)[] = Object.keys(REWRITES);

/** The most that a measure gives for any other choice, or 0. */
function bestRival(choice: Choice, { choices }: Name, measure: (rival: Choice) => number): number {
  let best = 0;
  for (const rival of choices) if (rival !== choice) best = Math.max(best, measure(rival));
  return best;
}

/** How far a choice is behind the best of its name's choices by a measure, as a number up to 0. */
function shortfall(measure: (choice: Choice) => number): (choice: Choice, name: Name) => number {
  return (choice, name) =>
    name.choices.length > 1 ? Math.min(0, measure(choice) - bestRival(choice, name, measure)) : 0;
}

function strength({ candidate }: Choice): number {
  return candidate.route <= ROUTE.reordered ? 1.3 - 0.1 * candidate.route : candidate.score;
}

export const MATCH_FEATURES: Record<string, ChoiceFeature> = {
  route: feature('how the gene was found', 0, ({ candidate }) => candidate.route),
  rewrite: feature('what had to be changed in the name to match', 0, ({ candidate }) =>
    REWRITE_ORDER.indexOf(candidate.rewrite),
  ),
  score: feature("the match score of this gene's best name", 1, ({ candidate }) => candidate.score),
  lead: feature(
    "how much better this gene's name matches than its rivals'",
    1,
    (choice, name) => strength(choice) - bestRival(choice, name, strength),
  ),
  likeness: feature("how often names that differ in this way are one gene's", 1, ({ candidate }) => candidate.likeness),
  'likeness-lead': feature(
    "how much more like the mention this gene's name is than its rivals'",
    1,
    (choice, name) =>
      choice.candidate.likeness + 8 - bestRival(choice, name, ({ candidate }) => candidate.likeness + 8),
  ),
  coverage: feature("how much of the mention stands in this gene's names", 1, ({ candidate }) => candidate.coverage),
  'name-kind': feature(
    'the kind of the matched name',
    0,
    ({ candidate }, _, { dictionary }) => dictionary.nameKinds[candidate.name],
  ),
  'rival-official': feature(
    "whether it is another gene's official symbol or name",
    -1,
    (choice, name, { dictionary }) =>
      bestRival(choice, name, ({ candidate }) =>
        Number(candidate.route <= ROUTE.variant && dictionary.nameKinds[candidate.name] <= LAST_OFFICIAL_KIND),
      ),
  ),
  case: feature('agreement in capitals and marks with the matched name', 1, ({ candidate }) => candidate.caseAgreement),
  'same-letters': feature(
    'whether it matches without reading Greek letters or numerals as others',
    1,
    ({ candidate }) => Number(candidate.sameLetters),
  ),
  initials: feature("whether the mention's initials are a symbol of this gene", 1, ({ candidate }, { reading }) =>
    Number(reading.byInitials.includes(candidate.gene)),
  ),
  'extra-specifiers': feature(
    'numbers or letters that the matched name lacks',
    -1,
    ({ candidate }) => candidate.differences.extraSpecifiers,
  ),
  'missing-specifiers': feature(
    'numbers or letters that the mention lacks',
    -1,
    ({ candidate }) => candidate.differences.missingSpecifiers,
  ),
  'misses-first': feature('whether the mention lacks only a 1 or an A', 0, ({ candidate }) =>
    Number(candidate.differences.missesFirst),
  ),
  'extra-words': feature('words that the matched name lacks', -1, ({ candidate }) => candidate.differences.extraWords),
  'missing-words': feature('words that the mention lacks', -1, ({ candidate }) => candidate.differences.missingWords),
  modifiers: feature(
    'a difference in words such as receptor, ligand or like',
    -1,
    ({ candidate }) => candidate.differences.modifiers,
  ),
  'numbers-agree': feature('whether the numbers agree, in order', 1, ({ candidate }) =>
    Number(candidate.differences.numbersAgree),
  ),
  'long-names': feature(
    'how many spelled-out names the dictionary has for the gene',
    0,
    ({ candidate: { gene } }, _, { dictionary }) => {
      let count = 0;
      for (let name = dictionary.nameStarts[gene]; name < dictionary.nameStarts[gene + 1]; name++) {
        if (dictionary.isSpelledOut(name) && dictionary.nameKind(name) !== 'function') count++;
      }
      return Math.min(count, 6);
    },
  ),
  'protein-coding': feature('whether the gene codes for a protein', 0, ({ candidate }, _, { dictionary }) => {
    const type = dictionary.geneType(candidate.gene);
    return type === 'protein-coding' || type === '' ? 2 : type === 'pseudo' || type === 'unknown' ? 0 : 1;
  }),
  'is-member': feature(
    'whether the gene is one numbered member of a family of this name',
    0,
    ({ candidate }, { reading }) => reading.members.indexOf(candidate.gene),
  ),
};

export const CITATION_FEATURES: Record<string, ChoiceFeature> = {
  citations: feature('how much has been written about the gene', 0, ({ candidate }) => Math.log1p(candidate.citations)),
  'citation-lead': feature('how much better known the gene is than others of this name', 1, (choice, name) => {
    const least = strength(choice) - 0.11;
    const rival = bestRival(choice, name, (other) => (strength(other) >= least ? other.candidate.citations : 0));
    return (choice.candidate.citations + 1) / (choice.candidate.citations + rival + 2);
  }),
  'member-citations': feature(
    'how well known the other members of a family of this name are',
    -1,
    ({ candidate }, { reading }, { dictionary }) => {
      let others = 0;
      for (const member of reading.members) if (member !== candidate.gene) others += dictionary.citations(member);
      return others / (others + candidate.citations + 1);
    },
  ),
};

export const RECORD_FEATURES: Record<string, ChoiceFeature> = {
  'defined-as-this-gene': feature(
    'how often other abstracts define this string as this gene',
    1,
    ({ candidate }, { reading: { defined } }, { dictionary }) =>
      defined.seen === 0
        ? 0.4
        : (timesAsGene(defined, dictionary.geneNumber(candidate.gene)) + 0.4) / (defined.seen + 1),
  ),
  'used-as-this-gene': feature(
    'how often other abstracts use this string for this gene, though the dictionary may lack it',
    1,
    ({ candidate }, { reading: { used } }, { dictionary }) => timesAsGene(used, dictionary.geneNumber(candidate.gene)),
  ),
  'record-as-this-gene': feature(
    'how often this string meant this gene in training',
    1,
    ({ candidate }, { reading: { record } }, { dictionary }) =>
      record.seen === 0 ? 0.4 : (timesAsGene(record, dictionary.geneNumber(candidate.gene)) + 0.4) / (record.seen + 1),
  ),
};

const UNLIKE = 0.15;
const HALF_ALIKE = 0.5;
/** A long form that the tagger gives less than this is no gene's name at all, which counts twice. */
const NO_NAME = 0.3;

/** The first letter is compared on the name's bytes, which spares most names the work. */
function abbreviatesGene(key: string, gene: number, dictionary: Dictionary): boolean {
  const { names, nameStarts } = dictionary;
  for (let name = nameStarts[gene]; name < nameStarts[gene + 1]; name++) {
    if (!dictionary.isSpelledOut(name) || (names.bytes[names.starts[name]] | 32) !== key.charCodeAt(0)) continue;
    if (initialisms(toAscii(names.at(name)), 2).includes(key)) return true;
  }
  return false;
}

/** The long form is another gene's name, or it is nothing like the long form that this gene has for the abbreviation. */
function isRedefined(
  { candidate, support }: Choice,
  { partner, reading, choices }: Name,
  dictionary: Dictionary,
): boolean {
  if (!partner) return false;
  const isShort = partner.role !== 'short';
  if (isShort && support.partnerScore < HALF_ALIKE && choices.some((rival) => rival.support.partnerKey === 2))
    return true;
  const coverage = isShort ? support.partnerCoverage : candidate.route === ROUTE.abbreviation ? candidate.coverage : 1;
  const { key, defined } = isShort ? reading : partner.reading;
  return (
    coverage < UNLIKE &&
    (timesAsGene(defined, dictionary.geneNumber(candidate.gene)) > 0 ||
      abbreviatesGene(key, candidate.gene, dictionary))
  );
}

export const DEFINITION_FEATURES: Record<string, ChoiceFeature> = {
  'partner-score': feature('how well its long or short form matches this gene', 1, ({ support }, { partner }) =>
    partner ? support.partnerScore : 0.55,
  ),
  'partner-coverage': feature(
    "how much of its long or short form stands in this gene's names",
    1,
    ({ support }, { partner }) => (partner ? support.partnerCoverage : 0.55),
  ),
  'defined-otherwise': feature(
    'whether the text defines it as something unlike this gene',
    -1,
    ({ support }, { partner }) =>
      partner && partner.role !== 'short' ? (1 - support.partnerCoverage) * (1 - partner.inName) : 0,
  ),
  redefined: feature(
    'whether the text defines the abbreviation as something other than this gene',
    -1,
    (choice, name, { dictionary }) =>
      !isRedefined(choice, name, dictionary) ? 0 : (name.partner?.inName ?? 1) < NO_NAME ? 2 : 1,
  ),
  'partner-key': feature(
    'whether its long or short form is a name of this gene',
    1,
    ({ support }) => support.partnerKey,
  ),
  'partner-lead': feature(
    'whether its long or short form fits another gene better',
    1,
    shortfall(({ support }) => support.partnerScore),
  ),
};

export const CONTEXT_FEATURES: Record<string, ChoiceFeature> = {
  'other-names': feature('other names of this gene in the text', 1, ({ support }) => support.otherNames),
  'other-names-lead': feature(
    'whether a rival has more other names in the text',
    1,
    shortfall(({ support }) => support.otherNames),
  ),
  'full-name': feature("the words of the gene's full name in the text", 1, ({ support }) => support.fullName),
  'full-name-lead': feature(
    "whether a rival's full name is more present in the text",
    1,
    shortfall(({ support }) => support.fullName),
  ),
  'context-words': feature("words for the gene's functions in the text", 1, ({ support }) => support.contextWords),
  'context-words-lead': feature(
    "whether a rival's functions fit the text better",
    1,
    shortfall(({ support }) => support.contextWords),
  ),
  'co-cited': feature('other genes in the text that are often studied with it', 1, ({ support }) => support.coCited),
  'co-cited-lead': feature(
    "whether a rival is more often studied with the text's genes",
    1,
    shortfall(({ support }) => support.coCited),
  ),
  location: feature("whether the text gives the gene's place on its chromosome", 1, ({ support }) => support.location),
};
