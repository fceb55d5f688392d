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
import type { Memory } from '../match/memory.js';
import { Reader } from '../match/reading.js';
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
    const folded = new FoldedText(document.text, document);
    const tokens = tokenize(folded.text, this.vocabulary);
    const hits = this.scanner.scan(tokens);
    const { spans, inName } = this.tagger.tag(tokens, hits);
    const title = document.passages?.[0];
    // In a text without passages, the first sentence stands in for the title.
    const titleEnd = title ? folded.toFolded(title).end : (tokens.ends[tokens.sentenceStarts[1] - 1] ?? 0);
    return { document, folded, tokens, hits, spans, inName, titleEnd, dictionary: this.dictionary };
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
    private readonly memory: Memory = new Map(),
    usage?: WordWeights,
  ) {
    this.usage = usage && new Wording(usage);
    this.reader = new Reader(dictionary, settings.matching, memory);
    this.support = settings.context ? new SupportFinder(this.reader) : undefined;
  }

  /** The document's names, each with its candidate genes and all that the filter needs to judge them. */
  match(tagged: TaggedDocument, proposals: readonly Proposal[]): Name[] {
    const names = groupNames(proposals, this.reader, this.settings.resolveOverlaps);
    if (names.length === 0) return names;
    if (this.settings.abbreviations) linkAbbreviations(names, tagged.tokens, tagged, this.reader);
    this.support?.weigh(names, tagged.tokens);
    const usage = this.usage?.logOdds(tagged.tokens) ?? 0;
    for (const name of names) name.usage = usage;
    if (this.memory.size > 0) recallNeighbours(names, tagged.tokens, this.memory);
    return names;
  }
}
