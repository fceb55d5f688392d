/** Groups a document's proposals into names, and ties abbreviations to their long forms. */
import type { Reader } from '../match/reader.js';
import { bestScoreOf, type Reading, ROUTE } from '../match/reading.js';
import { likelihood, meanInName, type Proposal } from '../tag/proposals.js';
import type { Tagging } from '../tag/tagger.js';
import { type Definition, findDefinitions } from '../text/abbreviations.js';
import { tokensOfSpan, type Tokens } from '../text/tokens.js';
import { type Name, noSupport, type Partner } from './name.js';

/** An occurrence this much less likely than the name's best, inside a likely span, is part of another name. */
const OVERSHADOWED = 0.1;
/** Phrases that are less likely than this to be a gene are matched by key only. They are many, and slow to search for. */
const LEAST_SEARCHED = 0.1;
const MAX_FROM_PARTNER = 2;
const MAX_DEFINITIONS = 500;
const MEMBER_ENDING = /^(.{2,}?)(s|[- ]?(?:\d+[A-Za-z]?|alpha|beta|gamma|delta)|[- ](?:[A-Z]|[IVX]+))$/;

/** `doubtful` says that the proposals are all the likely spans, and not only the tagger's best guesses. */
export function groupNames(proposals: readonly Proposal[], reader: Reader, doubtful: boolean): Name[] {
  const byText = new Map<string, Proposal[]>();
  for (const proposal of proposals) {
    for (const text of proposal.names) {
      const others = byText.get(text);
      if (others) others.push(proposal);
      else byText.set(text, [proposal]);
    }
  }
  const names: Name[] = [];
  byText.forEach((all, text) => {
    let best = all[0];
    for (const at of all) if (at.gene + 0.01 * at.inName > best.gene + 0.01 * best.inName) best = at;
    const least = doubtful ? OVERSHADOWED * likelihood(best) : 0;
    const reading =
      doubtful && best.gene < LEAST_SEARCHED && text.includes(' ') ? reader.glance(text) : reader.read(text);
    names.push({
      reading,
      occurrences: all.length > 1 ? all.filter((at) => at.outer < 0.5 || likelihood(at) >= least) : all,
      best,
      partner: undefined,
      choices: reading.candidates.map((candidate) => ({ candidate, support: noSupport(), margin: 0 })),
      extensions: 0,
      siblings: 0,
      usage: 0,
      neighbours: { before: 0, last: 0, after: 0 },
      choice: undefined,
      named: 0,
      human: 1,
    });
  });
  return names;
}

function matchStrength(reading: Reading): number {
  const { candidates } = reading;
  return candidates.length > 0 && candidates[0].route <= ROUTE.reordered ? 2 : bestScoreOf(reading);
}

/** The long form as the letters delimit it or as the tagger does, whichever the dictionary knows better. */
function longFormOf(
  { long }: Definition,
  ending: readonly Name[],
  tokens: Tokens,
  { inName }: Tagging,
  reader: Reader,
): Partner {
  const { first, last } = tokensOfSpan(tokens, long);
  const partner: Partner = {
    role: 'long',
    reading: reader.glance(tokens.text.slice(long.start, long.end)),
    gene: 0,
    family: 0,
    inName: meanInName(inName, first, last),
  };
  for (const { reading, occurrences } of ending) {
    const at = occurrences.find(({ end }) => end === long.end) as Proposal;
    if (at.first > first + 1) continue;
    partner.gene = Math.max(partner.gene, at.gene);
    partner.family = Math.max(partner.family, at.family);
    const fits = at.first <= first || likelihood(at) > 0.3;
    if (fits && matchStrength(reading) > matchStrength(partner.reading)) partner.reading = reading;
  }
  return partner;
}

function addPartnerGenes(name: Name, { reading }: Partner, reader: Reader): void {
  const { dictionary } = reader;
  if (name.reading.dropped === 'blocked') return;
  for (const { gene } of reading.candidates.slice(0, MAX_FROM_PARTNER)) {
    if (name.choices.some(({ candidate }) => candidate.gene === gene) || dictionary.isBlocked(name.reading.key, gene))
      continue;
    name.choices.push({
      candidate: reader.finder.indirect(name.reading, gene, ROUTE.abbreviation),
      support: noSupport(),
      margin: 0,
    });
  }
}

function opensAside(text: string, at: number): boolean {
  return text[at] === ' ' && (text[at + 1] === '(' || text[at + 1] === '[');
}

/** Gives each defined abbreviation its long form as a partner, and the other way round. */
export function linkAbbreviations(names: readonly Name[], tokens: Tokens, tagging: Tagging, reader: Reader): void {
  const byEnd = new Map<number, Name[]>();
  const starts = new Set<number>();
  const { text } = tokens;
  for (const name of names) {
    for (const { start, end, names: parts } of name.occurrences) {
      // Both forms of a definition stand against its bracket.
      if (text[start - 1] === '(' || text[start - 1] === '[' || opensAside(text, end)) starts.add(start);
      if (parts.length > 1 || !(opensAside(text, end) || ')];,'.includes(text[end]))) continue;
      const others = byEnd.get(end);
      if (others) others.push(name);
      else byEnd.set(end, [name]);
    }
  }
  const longForms = new Map<string, Partner>();
  const isWanted = ({ start, end }: Definition['short']): boolean => {
    if (starts.has(start) || longForms.size > MAX_DEFINITIONS) return starts.has(start);
    const stem = tokens.text.slice(start, tokens.text[end - 1] === 's' ? end - 1 : end);
    return names.length < MAX_DEFINITIONS && names.some(({ reading }) => reading.text.startsWith(stem));
  };
  for (const definition of findDefinitions(tokens.text, isWanted)) {
    const short = tokens.text.slice(definition.short.start, definition.short.end);
    const ending = byEnd.get(definition.long.end) ?? [];
    if (!longForms.has(short)) longForms.set(short, longFormOf(definition, ending, tokens, tagging, reader));
    const shortName = byEnd.get(definition.short.end)?.find(({ reading }) => reading.text === short);
    if (!shortName) continue;
    const { gene, family, inName } = shortName.best;
    for (const name of ending) name.partner ??= { role: 'short', reading: shortName.reading, gene, family, inName };
  }
  let initials = 0;
  for (const short of longForms.keys()) initials |= 1 << short.charCodeAt(0);
  for (const name of names) {
    // Most names start like no short form.
    if (((initials >>> name.reading.text.charCodeAt(0)) & 1) === 1) adoptLongForm(name, longForms, reader);
    if (name.partner) addPartnerGenes(name, name.partner, reader);
  }
}

/** The long form of the name itself, or of its stem. */
function adoptLongForm(name: Name, longForms: ReadonlyMap<string, Partner>, reader: Reader): void {
  const { text } = name.reading;
  const long = longForms.get(text) ?? longForms.get(`${text}s`);
  if (long) name.partner = long;
  if (name.partner) return;
  const [, stem, ending] = MEMBER_ENDING.exec(text) ?? [];
  const ofStem = stem ? (longForms.get(stem) ?? longForms.get(`${stem}s`)) : undefined;
  if (!ofStem) return;
  const { gene, family, inName } = ofStem;
  const whole = ending === 's' ? ofStem.reading.text : `${ofStem.reading.text.replace(/s$/, '')} ${ending}`;
  name.partner = { role: ending === 's' ? 'long' : 'stem', reading: reader.read(whole), gene, family, inName };
}
