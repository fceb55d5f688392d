import { type Dictionary, HUMAN_TAXON } from '../dictionary/dictionary.js';
import { InputError, UsageError } from '../errors.js';
import { BagWeigher, confidenceOf } from '../evidence/abstract.js';
import { Filter } from '../filter/filter.js';
import type { Name } from '../filter/name.js';
import { allFindings, type Finding, selectFindings } from '../filter/select.js';
import { SpeciesJudge } from '../filter/species.js';
import type { Document } from '../formats/document.js';
import { LIMITS } from '../formats/limits.js';
import { type GeneResult, type Mention, type Result, RESULT_SCHEMA } from '../formats/result.js';
import type { Model } from './model.js';
import { MatchStage, propose, type TaggedDocument, TagStage } from './stages.js';
import { acceptedNames, type GeneVerdict, judgeGenes, reasonAgainst, rounded } from './verdicts.js';

export interface NormalizeOptions {
  /** Accept the genes whose confidence is at least this, in place of the model's own rule. */
  threshold?: number;
  /** Count a gene of another species as the human gene of that name. */
  keepNonhuman?: boolean;
  /** Add the document's text to the result. */
  withText?: boolean;
  /** Take the document's gene annotations as its mentions, in place of the tagger's. */
  givenMentions?: boolean;
}

/** Everything that was worked out for one document. Valid until the next analysis. */
export interface Analysis {
  tagged: TaggedDocument;
  names: Name[];
  /** One for each of the result's mentions. */
  findings: Finding[];
  verdicts: GeneVerdict[];
  result: Result;
}

/** The four stages, wired together as a model says. */
export class Normalizer {
  readonly filter: Filter;
  readonly weigher: BagWeigher;
  private readonly species?: SpeciesJudge;
  private readonly tagStage: TagStage;
  private readonly matchStage: MatchStage;

  constructor(
    readonly model: Model,
    readonly dictionary: Dictionary,
  ) {
    this.tagStage = new TagStage(model.tagger, dictionary);
    this.matchStage = new MatchStage(model.settings, dictionary, model);
    this.filter = new Filter(model.filter);
    this.species = model.species && dictionary.taxon === HUMAN_TAXON ? new SpeciesJudge(model.species) : undefined;
    this.weigher = new BagWeigher(model.evidence);
  }

  normalize(document: Document, options: NormalizeOptions = {}): Result {
    return this.analyse(document, options).result;
  }

  speciesJudge({ keepNonhuman }: NormalizeOptions): SpeciesJudge | undefined {
    return keepNonhuman ? undefined : this.species;
  }

  analyse(document: Document, options: NormalizeOptions): Analysis {
    return this.analyseAll([document], options)[0];
  }

  /**
   * Gives each document what it would get alone. A stage runs over all of them before the next begins, so that its code
   * and tables stay in the processor's caches.
   */
  analyseAll(documents: readonly Document[], options: NormalizeOptions): Analysis[] {
    const { model } = this;
    const { threshold, givenMentions = false } = options;
    if (threshold !== undefined && !(threshold >= 0 && threshold <= 1))
      throw new UsageError(`the threshold must be from 0 to 1, not ${threshold}`);
    const long = documents.find(({ text }) => text.length > LIMITS.textLength);
    if (long) throw new InputError(`${long.id}: the text is over the limit of ${LIMITS.textLength} characters`);
    const tagged = this.tagStage.tagAll(documents);
    const proposals = tagged.map((one) => propose(one, model.settings, givenMentions));
    const named = this.matchStage.matchAll(tagged, proposals);
    named.forEach((names, i) => this.filter.judge(names, tagged[i]));
    named.forEach((names, i) => names.length > 0 && this.speciesJudge(options)?.judge(names, tagged[i]));
    return named.map((names, i) => {
      const findings = model.settings.resolveOverlaps ? selectFindings(names, givenMentions) : allFindings(names);
      const verdicts = judgeGenes(findings, tagged[i], this.weigher, model);
      const result = this.report(tagged[i], findings, verdicts, options);
      return { tagged: tagged[i], names, findings, verdicts, result };
    });
  }

  private report(
    { document, folded }: TaggedDocument,
    findings: Finding[],
    verdicts: GeneVerdict[],
    { threshold, withText }: NormalizeOptions,
  ): Result {
    const { dictionary, model } = this;
    const genes: GeneResult[] = [];
    const rejectedGenes: GeneResult[] = [];
    for (const { gene, confidence, accepted } of verdicts) {
      const passes = threshold === undefined ? accepted : confidence >= threshold;
      (passes ? genes : rejectedGenes).push({
        geneId: dictionary.geneId(gene),
        symbol: dictionary.symbol(gene),
        confidence,
      });
    }
    const accepted = acceptedNames(verdicts, model);
    const mentions = findings.map(({ at, name }) => {
      const { start, end } = folded.toOriginal(at);
      const mention: Mention = {
        start,
        end,
        text: document.text.slice(start, end),
        geneId: name.choice ? dictionary.geneId(name.choice.candidate.gene) : null,
        confidence: rounded(confidenceOf(name)),
        accepted: accepted.has(name),
      };
      if (!mention.accepted) mention.reason = reasonAgainst(name);
      return mention;
    });
    const { id, pmid, version, text } = document;
    // Spreading the optional fields in is many times slower.
    const result = { id } as Result;
    if (pmid !== undefined) result.pmid = pmid;
    if (version !== undefined) result.version = version;
    result.schema = RESULT_SCHEMA;
    result.model = model.label;
    result.dictionary = dictionary.label;
    result.genes = genes;
    result.rejectedGenes = rejectedGenes;
    result.mentions = mentions;
    if (withText) result.text = text;
    return result;
  }
}
