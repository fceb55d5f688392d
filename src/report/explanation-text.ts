/** An explanation for the terminal. */
import { oneLine } from '../formats/tsv.js';
import type { Explanation, GeneExplanation, Judgement, MentionExplanation } from '../pipeline/explanation.js';
import { candidateRows } from './candidates.js';
import { featureValue, routeInWords } from './codes.js';
import {
  becipOutcome,
  becipTerms,
  counted,
  mentionNotes,
  mentionQuestions,
  probability,
  ruleInWords,
  signed,
  TOP_TEN_NOTE,
  verdict,
  weightiest,
} from './wording.js';

const CONTEXT = 28;
const SHOWN_PLACES = 10;
const LONGEST_NAME = 44;

function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  '));
}

function heading(title: string): string[] {
  return ['', title, '─'.repeat(title.length)];
}

function inContext(text: string, { start, end }: MentionExplanation): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  return [
    start > CONTEXT ? before.replace(/^\S*/, '…') : before,
    `[${text.slice(start, end)}]`,
    end + CONTEXT < text.length ? after.replace(/\S*$/, '…') : after,
  ].join('');
}

function placeLines(text: string, mentions: MentionExplanation[]): string[] {
  const rows = mentions
    .slice(0, SHOWN_PLACES)
    .map((at) => [probability(at.tagger.gene), probability(at.tagger.family), inContext(text, at)]);
  const more = mentions.length - rows.length;
  return [
    "The tagger's confidence",
    ...indented([...aligned([['Gene', 'Family', 'Where'], ...rows]), ...(more > 0 ? [`and ${more} more`] : [])]),
  ];
}

function candidateLines(mention: MentionExplanation): string[] {
  const rows = candidateRows(mention).map((gene) => [
    gene.symbol,
    gene.geneId,
    gene.score.toFixed(2),
    gene.probability === undefined ? '-' : probability(gene.probability),
    `${gene.name.length > LONGEST_NAME ? `${gene.name.slice(0, LONGEST_NAME - 1)}…` : gene.name} (${gene.nameKind})`,
    gene.route === undefined ? '' : routeInWords(gene.route),
  ]);
  if (rows.length === 0) return ['No name in the dictionary is like it.'];
  return ['Candidates', ...indented(aligned([['Gene', 'ID', 'Match', 'Filter', 'Matched name', 'Found by'], ...rows]))];
}

function questionLines([question, judgement]: [string, Judgement]): string[] {
  const reasons = weightiest(judgement).map(
    (reason) =>
      `${reason.logOdds > 0 ? 'for    ' : 'against'}  ${signed(reason.logOdds)}  ${reason.says} (${featureValue(reason)})`,
  );
  return [`${question} ${probability(judgement.probability)}`, ...indented(reasons)];
}

function mentionLines(result: Explanation['result'], mentions: MentionExplanation[]): string[] {
  const [first] = mentions;
  const gene = first.symbol === null ? 'no gene' : `${first.symbol}, confidence ${probability(first.confidence)}`;
  return [
    '',
    `“${first.text}” → ${gene}. ${verdict(first, result)}`,
    ...indented([
      ...mentionNotes(first).map(([topic, sentence]) => `${topic}: ${sentence}`),
      ...placeLines(result.text, mentions),
      ...candidateLines(first),
      ...mentionQuestions(first).flatMap(questionLines),
    ]),
  ];
}

function geneLines(gene: GeneExplanation): string[] {
  return [
    '',
    `${gene.symbol}, confidence ${probability(gene.confidence)}. ${gene.accepted ? 'Accepted' : 'Rejected'}.`,
    ...indented([...becipTerms(gene).map(({ says, logOdds }) => `${signed(logOdds)}  ${says}`), becipOutcome(gene)]),
  ];
}

/** Repeats of a string get one decision, so they are explained once. */
function byName(mentions: MentionExplanation[]): MentionExplanation[][] {
  const groups = new Map<string, MentionExplanation[]>();
  for (const mention of mentions) {
    const key = JSON.stringify([mention.text, mention.readAs, mention.geneId, mention.confidence, mention.reason]);
    if (!groups.get(key)?.push(mention)) groups.set(key, [mention]);
  }
  return [...groups.values()];
}

export function explanationText({ result, threshold, mentions, genes }: Explanation): string {
  const summary = genes.map((gene) => [
    gene.symbol,
    gene.geneId,
    probability(gene.confidence),
    gene.accepted ? 'accepted' : 'rejected',
    gene.fullName,
  ]);
  const lines = [
    `${result.id}: ${counted(result.genes.length, 'gene')} accepted, from ${counted(mentions.length, 'mention')}.`,
    `Model ${result.model}, dictionary ${result.dictionary}. ${ruleInWords(threshold)}`,
    ...(genes.length > 0 ? ['', ...aligned([['Gene', 'ID', 'Confidence', 'Result', 'Name'], ...summary])] : []),
    ...(mentions.length > 0
      ? [...heading('Mentions'), "Weights are log-odds. A feature's value follows in brackets.", TOP_TEN_NOTE]
      : []),
    ...byName(mentions).flatMap((group) => mentionLines(result, group)),
    ...(genes.length > 0 ? heading('From mentions to genes (BECIP)') : []),
    ...genes.flatMap(geneLines),
  ];
  return lines.map((line) => oneLine(line).trimEnd()).join('\n');
}
