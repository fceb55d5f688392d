/** The stages before the filter, which training shares with normalization. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { type NameHit, NameScanner } from '../dictionary/scan.js';
import type { Scene } from '../filter/feature.js';
import type { Name } from '../filter/name.js';
import { groupNames, linkAbbreviations } from '../filter/names.js';
import { recallNeighbours } from '../filter/neighbours.js';
import { SupportFinder } from '../filter/support.js';
import { Wording, type WordWeights } from '../filter/wording.js';
import type { Annotation, Document } from '../formats/document.js';
import { type NameKnowledge, Reader } from '../match/reader.js';
import { type Proposal, Proposer } from '../tag/proposals.js';
import { Tagger, type Tagging } from '../tag/tagger.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import { FoldedText } from '../text/fold.js';
import { tokenize, Vocabulary } from '../text/tokens.js';
import type { PipelineSettings } from './model.js';

export interface TaggedDocument extends Scene, Tagging {
  document: Document;
  folded: FoldedText;
  hits: NameHit[];
}

/** A document's annotations, with offsets into its folded text. */
export function foldedAnnotations({ document, folded }: TaggedDocument): Annotation[] {
  return (document.annotations ?? []).map((annotation) => ({ ...annotation, ...folded.toFolded(annotation) }));
}

export class TagStage {
  private readonly tagger: Tagger;
  private readonly scanner: NameScanner;

  /** A tagged document is valid until the vocabulary is next emptied. To keep many, give one without a limit. */
  constructor(
    tagger: TaggerModel,
    private readonly dictionary: Dictionary,
    private readonly vocabulary: Vocabulary = new Vocabulary(),
  ) {
    this.tagger = new Tagger(tagger, dictionary);
    this.scanner = new NameScanner(dictionary);
  }

  tag(document: Document): TaggedDocument {
    return this.tagAll([document])[0];
  }

  tagAll(documents: readonly Document[]): TaggedDocument[] {
    const { dictionary, vocabulary } = this;
    vocabulary.emptyIfFull();
    const texts = documents.map((document) => new FoldedText(document.text, document));
    const tokenized = texts.map(({ text }) => tokenize(text, vocabulary));
    const scanned = tokenized.map((tokens) => this.scanner.scan(tokens));
    return documents.map((document, i) => {
      const folded = texts[i];
      const tokens = tokenized[i];
      const hits = scanned[i];
      const { spans, inName, namedTokens } = this.tagger.tag(tokens, hits);
      const title = document.passages?.[0];
      // In a text without passages, the first sentence stands in for the title.
      const titleEnd = title ? folded.toFolded(title).end : (tokens.ends[tokens.sentenceStarts[1] - 1] ?? 0);
      return { document, folded, tokens, hits, spans, inName, namedTokens, titleEnd, dictionary };
    });
  }
}

/** `givenMentions` takes the document's own annotations in place of the tagger's spans. */
export function propose(
  tagged: TaggedDocument,
  { proposals }: PipelineSettings,
  givenMentions: boolean = false,
): Proposal[] {
  const proposer = new Proposer(tagged.tokens, tagged, tagged.hits, proposals);
  return givenMentions ? proposer.adopt(foldedAnnotations(tagged)) : proposer.propose(tagged.dictionary);
}

export class MatchStage {
  private readonly reader: Reader;
  private readonly support?: SupportFinder;
  private readonly usage?: Wording;

  constructor(
    private readonly settings: PipelineSettings,
    dictionary: Dictionary,
    private readonly learned?: NameKnowledge & { usage?: WordWeights },
  ) {
    this.usage = learned?.usage && new Wording(learned.usage);
    this.reader = new Reader(dictionary, settings.matching, learned);
    this.support = settings.context ? new SupportFinder(this.reader) : undefined;
  }

  /** Each document's names, with their candidate genes and all that the filter needs to judge them. */
  matchAll(documents: readonly TaggedDocument[], proposals: readonly (readonly Proposal[])[]): Name[][] {
    const { reader, settings, learned } = this;
    const grouped = proposals.map((some) => groupNames(some, reader, settings.resolveOverlaps));
    const forEachNamed = (step: (names: Name[], tagged: TaggedDocument) => void): void =>
      grouped.forEach((names, i) => names.length > 0 && step(names, documents[i]));
    if (settings.abbreviations)
      forEachNamed((names, tagged) => linkAbbreviations(names, tagged.tokens, tagged, reader));
    forEachNamed((names, { tokens }) => this.support?.weigh(names, tokens));
    forEachNamed((names, { tokens }) => {
      const usage = this.usage?.logOdds(tokens) ?? 0;
      for (const name of names) name.usage = usage;
      if (learned?.memory.size) recallNeighbours(names, tokens, reader.recall);
    });
    return grouped;
  }

  match(tagged: TaggedDocument, proposals: readonly Proposal[]): Name[] {
    return this.matchAll([tagged], [proposals])[0];
  }
}
