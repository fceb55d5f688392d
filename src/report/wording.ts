/** Numbers and explanations in words, shared by the terminal, the page and the reports. */
import type { CorpusGene } from '../evidence/aggregate.js';
import type { RejectionReason, Result } from '../formats/result.js';
import { sigmoid } from '../learn/logistic.js';
import type { GeneExplanation, Judgement, MentionExplanation, Reason } from '../pipeline/explanation.js';

export function count(number: number): string {
  // `toLocaleString` would take a tenth of the command's start to load its tables.
  return String(number).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** Never rounded up to certainty. */
export function probability(value: number): string {
  return value >= 0.995 ? '>0.99' : value < 0.005 ? '<0.01' : value.toFixed(2);
}

export function signed(logOdds: number): string {
  return `${logOdds < 0 ? '−' : '+'}${Math.abs(logOdds).toFixed(2)}`;
}

export function geneUrl(geneId: string): string {
  return `https://www.ncbi.nlm.nih.gov/gene/${encodeURIComponent(geneId)}`;
}

export function writtenAs({ commonestMentions }: CorpusGene): string {
  return commonestMentions.map(({ text, abstracts }) => `${text} (${count(abstracts)})`).join(', ');
}

const REJECTIONS: Record<RejectionReason, string> = {
  'no-match': 'no name in the dictionary is close enough',
  tie: 'several genes fit equally well',
  filter: 'the evidence for this gene is too weak',
  family: 'it names a family or domain, not one gene',
  nonhuman: 'it seems to be the gene of another species',
  blocked: 'the table of names blocks it',
};

/** A threshold moves genes but not their mentions, so the two can part. */
export function verdict({ reason, geneId }: MentionExplanation, { genes }: Result): string {
  const geneAccepted = genes.some((gene) => gene.geneId === geneId);
  if (reason) return `Rejected: ${REJECTIONS[reason]}.${geneAccepted ? ' Its gene is accepted all the same.' : ''}`;
  return geneAccepted ? 'Accepted.' : 'Accepted, but its gene is below the threshold.';
}

const TIE_BREAKS = {
  filter: 'The filter chose',
  substring: 'The mention occurs most often in the names of',
};

export const TOP_TEN_NOTE =
  'Candidates are the genes that the filter judged, then the rest of the top ten. The default model counts a match under 0.6 as 0.';

/** What settled the name, apart from the features. */
export function mentionNotes(mention: MentionExplanation): [topic: string, sentence: string][] {
  const { text, readAs, symbol, tie, abbreviation, added } = mention;
  const notes: [string, string][] = [];
  if (readAs !== text) notes.push(['Read as', readAs]);
  if (abbreviation) {
    const { shortForm, longForm, fitsGene } = abbreviation;
    const fit =
      symbol === null ? '' : fitsGene ? ` Both forms fit ${symbol}.` : ` The other form does not fit ${symbol}.`;
    notes.push(['Abbreviation', `The text defines ${shortForm} as “${longForm}”.${fit}`]);
  }
  if (tie) {
    const outcome = tie.settledBy ? `${TIE_BREAKS[tie.settledBy]} ${symbol}.` : 'Nothing settled it.';
    notes.push(['Tie', `${tie.symbols.join(', ')} fit the name equally well. ${outcome}`]);
  }
  if (added) notes.push(['Added name', 'The table of names gives this gene, which overrules the filter.']);
  return notes;
}

/** Each question that was asked of the mention. Its confidence is the product of the answers. */
export function mentionQuestions({ symbol, filter, species }: MentionExplanation): [string, Judgement][] {
  const questions: [string, Judgement][] = [];
  if (filter) questions.push([`Does it name ${symbol}?`, filter]);
  if (species) questions.push(['Is it the human gene?', species]);
  return questions;
}

const REASONS_A_SIDE = 4;
const LEAST_WEIGHT = 0.05;

/** The features that weighed most for, then most against. */
export function weightiest({ reasons }: Judgement): Reason[] {
  return [1, -1].flatMap((sign) =>
    reasons.filter(({ logOdds }) => sign * logOdds >= LEAST_WEIGHT).slice(0, REASONS_A_SIDE),
  );
}

/** BECIP's sum: the log-odds that give a gene's confidence. */
export function becipTerms({ prior, evidence, evidenceLogOdds }: GeneExplanation): { says: string; logOdds: number }[] {
  const names = evidence.map(({ text, mentions, instances, confidence }) => {
    const worth = instances === mentions ? '' : `, counted as ${Number(instances.toFixed(1))}`;
    return `“${text}” (${counted(mentions, 'mention')} at ${probability(confidence)}${worth})`;
  });
  return [
    { says: 'the starting odds of any gene', logOdds: prior.baseLogOdds },
    ...prior.reasons,
    { says: `the evidence of ${names.join(', ')}`, logOdds: evidenceLogOdds },
  ];
}

export function becipOutcome(gene: GeneExplanation): string {
  const sum = becipTerms(gene).reduce((total, { logOdds }) => total + logOdds, 0);
  const fromSum = sigmoid(sum);
  const raised =
    gene.confidence > fromSum + 0.001 ? ` The table of names raises it to ${probability(gene.confidence)}.` : '';
  return `The log-odds add up to ${signed(sum)}, a confidence of ${probability(raised ? fromSum : gene.confidence)}.${raised}`;
}

export function ruleInWords(threshold: number | null): string {
  return threshold === null
    ? 'A gene is accepted when the filter accepts one of its mentions.'
    : `A gene is accepted from a confidence of ${threshold}.`;
}
