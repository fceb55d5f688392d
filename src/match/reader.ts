/** Works out a mention's reading, once for each distinct string. */
import type { Dictionary } from '../dictionary/dictionary.js';
import { familyMembers } from '../dictionary/family.js';
import type { TokenIndex } from '../dictionary/token-index.js';
import { BoundedCache } from '../text/bounded-cache.js';
import { keyOfPieces, namePieces, nameTerms, termsOfPieces, withoutAsides } from '../text/keys.js';
import { CandidateFinder } from './candidates.js';
import { compareWithGene, type GeneComparison } from './comparison.js';
import type { LikenessModel } from './likeness.js';
import { type Match, Matcher, type Metric } from './matcher.js';
import { type Memory, MEMORY_MARKS, NO_RECORD, Recall } from './memory.js';
import { type Candidate, type Reading, ROUTE } from './reading.js';
import { settleTie, type TieRule } from './ties.js';

export interface MatchSettings {
  metric: Metric;
  /** Under a tie rule of the paper's, a match under this score is no candidate. */
  delta: number;
  /** Under `filter`, every plausible gene is a candidate and the filter chooses. */
  tieRule: TieRule | 'filter';
  /** Scores under this are not searched for, and count as 0. */
  floor: number;
  /** Whether to try a mention without its affixes and in another word order. */
  variants: boolean;
}

/** What training has taught about names. */
export interface NameKnowledge {
  memory: Memory;
  likeness?: LikenessModel;
}

const READINGS_REMEMBERED = 6000;
const GLANCES_REMEMBERED = 2000;

export class Reader {
  readonly finder: CandidateFinder;
  readonly recall: Recall;
  private readonly matcher: Matcher;
  private readonly index: TokenIndex;
  private readonly readings = new BoundedCache(READINGS_REMEMBERED, (text) => this.search(this.lookUp(text)));
  private readonly glances = new BoundedCache(GLANCES_REMEMBERED, (text) => {
    const reading = this.lookUp(text);
    return reading.candidates.length > 0 ? this.search(reading) : this.settle(reading);
  });

  constructor(
    readonly dictionary: Dictionary,
    private readonly settings: MatchSettings,
    { memory, likeness }: NameKnowledge = { memory: new Map() },
  ) {
    this.matcher = new Matcher(dictionary, settings.metric, settings.floor);
    this.index = dictionary.tokenIndex('terms');
    this.finder = new CandidateFinder(dictionary, likeness);
    this.recall = new Recall(memory);
  }

  /** `text` is folded. */
  read(text: string): Reading {
    return this.readings.get(text);
  }

  /** As `read`, but spares a text that is unlikely to be a gene the search for near matches, unless a key finds one. */
  glance(text: string): Reading {
    return this.glances.get(text);
  }

  compare({ vector }: Reading, gene: number): GeneComparison {
    return compareWithGene(vector, gene, this.dictionary, this.index);
  }

  /** All but the search for near matches. */
  private lookUp(text: string): Reading {
    const { recall, settings } = this;
    const pieces = namePieces(text);
    const key = keyOfPieces(pieces);
    const terms = (withoutAsides(text) === text ? termsOfPieces(pieces) : nameTerms(text)).slice();
    const asShortForm = recall.of(MEMORY_MARKS.shortForm, key);
    const reading: Reading = {
      text,
      key,
      terms,
      vector: this.index.vectorOf(terms),
      topNames: [],
      topScores: [],
      candidates: [],
      dropped: undefined,
      members: familyMembers(key, this.dictionary),
      byInitials: [],
      record: recall.of('', key),
      defined: asShortForm === NO_RECORD ? recall.of(MEMORY_MARKS.longForm, key) : asShortForm,
      used: recall.of(MEMORY_MARKS.used, key),
      features: undefined,
    };
    if (settings.tieRule === 'filter') this.finder.addKeyed(reading.candidates, reading, settings.variants);
    return reading;
  }

  private search(reading: Reading): Reading {
    const { matcher, finder } = this;
    const { metric, tieRule, variants } = this.settings;
    const top = metric === 'folded-tfidf' ? matcher.topTenOfVector(reading.vector) : matcher.topTen(reading.text);
    reading.topNames = top.map(({ name }) => name);
    reading.topScores = top.map(({ score }) => score);
    if (tieRule === 'filter') {
      finder.addNear(reading.candidates, reading, top, variants);
      reading.candidates = finder.ranked(reading.candidates);
    } else reading.candidates = this.topGene(reading, top, tieRule);
    return this.settle(reading);
  }

  /** Kuo et al.'s Step 2. */
  private topGene(reading: Reading, top: Match[], tieRule: TieRule): Candidate[] {
    if (top.length === 0 || top[0].score < this.settings.delta) return [];
    const match = settleTie(reading.text, top, tieRule, this.dictionary);
    if (!match) reading.dropped = 'tie';
    return match ? [{ ...this.finder.indirect(reading, match.gene, ROUTE.top), ...match }] : [];
  }

  /** Takes out what the user blocked, and says why no candidate is left. */
  private settle(reading: Reading): Reading {
    const { dictionary } = this;
    const { key, candidates: found } = reading;
    if (found.length === 0) reading.dropped ??= 'no-match';
    if (!dictionary.hasBlockedNames) return reading;
    reading.candidates = found.filter(
      ({ gene, name }) => !dictionary.isBlocked(key, gene) && !dictionary.isBlockedName(name),
    );
    if (dictionary.isBlocked(key) || (found.length > 0 && reading.candidates.length === 0)) reading.dropped = 'blocked';
    return reading;
  }
}
