/** Reads an explanation off the analysis that made the result. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { bagScene, confidenceOf } from '../evidence/abstract.js';
import { addedChoice, type Calibration, calibrated } from '../filter/filter.js';
import type { Name } from '../filter/name.js';
import type { Document } from '../formats/document.js';
import type { Ensemble } from '../learn/ensemble.js';
import { sigmoid } from '../learn/logistic.js';
import { type Match, Matcher } from '../match/matcher.js';
import { ROUTE, ROUTES, topTenOf } from '../match/reading.js';
import { tiedForFirst } from '../match/ties.js';
import type { Explanation, GeneExplanation, Judgement, MatchedGene, MentionExplanation } from './explanation.js';
import type { Analysis, NormalizeOptions, Normalizer } from './normalizer.js';
import { rounded } from './verdicts.js';

type Labels = readonly { feature: string; says: string }[];

function labelled(names: readonly string[], features: readonly { says: string }[]): Labels {
  return names.map((feature, i) => ({ feature, says: features[i].says }));
}

function judgement(labels: Labels, values: ArrayLike<number>, baseLogOdds: number, parts: number[]): Judgement {
  const reasons = labels
    .map((label, i) => ({ ...label, value: rounded(values[i]), logOdds: rounded(parts[i]) }))
    .filter(({ logOdds }) => logOdds !== 0)
    .sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
  const probability = rounded(sigmoid(parts.reduce((sum, part) => sum + part, baseLogOdds)));
  return { probability, baseLogOdds: rounded(baseLogOdds), reasons };
}

function judgementOfRow(
  labels: Labels,
  row: Float32Array,
  ensemble: Ensemble,
  { slope, intercept }: Calibration,
): Judgement {
  const { base, byFeature } = ensemble.contributions(row);
  return judgement(
    labels,
    row,
    slope * base + intercept,
    byFeature.map((part) => slope * part),
  );
}

function matchedGene({ gene, name, score }: Match, dictionary: Dictionary): MatchedGene {
  return {
    geneId: dictionary.geneId(gene),
    symbol: dictionary.symbol(gene),
    fullName: dictionary.fullName(gene),
    name: dictionary.names.at(name),
    nameKind: dictionary.nameKind(name),
    score: rounded(score),
  };
}

function tieOf({ reading, choice }: Name, { model, dictionary }: Normalizer): MentionExplanation['tie'] {
  const byFilter = model.settings.matching.tieRule === 'filter';
  const keyed = reading.candidates.filter(
    ({ route }) => route <= ROUTE.reordered && route === reading.candidates[0].route,
  );
  const tied = byFilter
    ? keyed
    : tiedForFirst(topTenOf(reading, dictionary)).filter(({ score }) => score >= model.settings.matching.delta);
  if (tied.length < 2) return undefined;
  return {
    symbols: tied.map(({ gene }) => dictionary.symbol(gene)),
    settledBy: !choice ? null : byFilter ? 'filter' : 'substring',
  };
}

function abbreviationOf({ reading, partner, choice }: Name): MentionExplanation['abbreviation'] {
  if (!partner) return undefined;
  const [shortForm, longForm] =
    partner.role === 'short' ? [partner.reading.text, reading.text] : [reading.text, partner.reading.text];
  return { shortForm, longForm, fitsGene: (choice?.support.partnerScore ?? 0) >= 0.5 };
}

const matchers = new WeakMap<Normalizer, Matcher>();

function matcherOf(normalizer: Normalizer): Matcher {
  const matcher =
    matchers.get(normalizer) ?? new Matcher(normalizer.dictionary, normalizer.model.settings.matching.metric);
  matchers.set(normalizer, matcher);
  return matcher;
}

function explainMentions(
  normalizer: Normalizer,
  { tagged, names, findings, result }: Analysis,
  options: NormalizeOptions,
): MentionExplanation[] {
  const { model, dictionary, filter } = normalizer;
  const { features, calibration } = model.filter;
  const filterLabels = labelled([...features.reading, ...features.name, ...features.choice], filter.rows.features);
  // The pipeline stops at its floor, under which a score counts as 0. A curator is shown all ten.
  const matcher = matcherOf(normalizer);
  const byFilter = new Map<Name, Judgement>();
  for (const name of new Set(findings.map((finding) => finding.name))) {
    filter.rows.forEachChoice(name, tagged, (choice, row) => {
      if (choice === name.choice) byFilter.set(name, judgementOfRow(filterLabels, row, filter.ensemble, calibration));
    });
  }
  const bySpecies = new Map<Name, Judgement>();
  const judge = normalizer.speciesJudge(options);
  const { species } = model;
  if (judge && species) {
    const labels = labelled(species.features, judge.rows.features);
    judge.rows.forEachName(names, tagged, (name, row) =>
      bySpecies.set(name, judgementOfRow(labels, row, judge.ensemble, species.calibration)),
    );
  }
  return findings.map(({ at, name }, i) => ({
    ...result.mentions[i],
    symbol: name.choice ? dictionary.symbol(name.choice.candidate.gene) : null,
    readAs: name.reading.text,
    tagger: { gene: rounded(at.gene), family: rounded(at.family) },
    topTen: matcher.topTen(name.reading.text).map((match) => matchedGene(match, dictionary)),
    candidates: name.choices
      .toSorted((a, b) => Number(b === name.choice) - Number(a === name.choice) || b.margin - a.margin)
      .map(({ candidate, margin }) => ({
        ...matchedGene(candidate, dictionary),
        route: ROUTES[candidate.route],
        probability: rounded(calibrated(margin, calibration)),
      })),
    tie: tieOf(name, normalizer),
    abbreviation: abbreviationOf(name),
    added: addedChoice(name, tagged) !== undefined,
    filter: byFilter.get(name),
    species: bySpecies.get(name),
  }));
}

function explainGenes(
  { model, dictionary, weigher }: Normalizer,
  { tagged, verdicts, result }: Analysis,
): GeneExplanation[] {
  const scene = bagScene(tagged, verdicts);
  const { features, intercept } = model.evidence.prior;
  const labels = labelled(features, weigher.features);
  const accepted = new Set(result.genes.map(({ geneId }) => geneId));
  return verdicts.map((verdict) => ({
    geneId: dictionary.geneId(verdict.gene),
    symbol: dictionary.symbol(verdict.gene),
    fullName: dictionary.fullName(verdict.gene),
    confidence: verdict.confidence,
    accepted: accepted.has(dictionary.geneId(verdict.gene)),
    evidence: verdict.names.map(({ name, count }, rank) => ({
      text: name.reading.text,
      mentions: count,
      instances: rounded(weigher.instancesOf(count, rank)),
      confidence: rounded(confidenceOf(name)),
    })),
    prior: judgement(
      labels,
      weigher.features.map(({ value }) => value(verdict, scene)),
      intercept,
      weigher.priorTerms(verdict, scene),
    ),
    evidenceLogOdds: rounded(verdict.evidence),
  }));
}

export function explain(normalizer: Normalizer, document: Document, options: NormalizeOptions = {}): Explanation {
  const analysis = normalizer.analyse(document, options);
  return {
    result: { ...analysis.result, text: document.text },
    threshold: options.threshold ?? normalizer.model.geneThreshold ?? null,
    mentions: explainMentions(normalizer, analysis, options),
    genes: explainGenes(normalizer, analysis),
  };
}
