/** Finds the dictionary's names in running text, by their exact keys. */
import { extendHash, hashText } from '../text/hash.js';
import { isDigit, keyOfPieces, namePieces, NUMBER_JOINT } from '../text/keys.js';
import { isWordChar, type Tokens } from '../text/tokens.js';
import { TypeCache, TypeTable } from '../text/type-cache.js';
import type { Dictionary } from './dictionary.js';

const MAX_NAME_TOKENS = 16;
/** The marks that may stand inside a name. */
const INNER_MARKS = "-/(),.'+:";

/** Tokens `first` to `last`, inclusive, whose key has this hash. */
export interface NameHit {
  first: number;
  last: number;
  keyHash: number;
}

interface WordKey {
  /** What the word adds to a key that has begun. */
  continuation: string;
  startsWithNumber: boolean;
  endsWithNumber: boolean;
  /** The hash of the word as a whole key. */
  hash: number;
  isName: boolean;
  mayStartName: boolean;
  stopsName: boolean;
}

export class NameScanner {
  private readonly words = new TypeCache((word) => this.describe(word));
  /** What most tokens need to be passed over, kept apart so that it stays in the processor's cache. */
  private readonly starters = new TypeTable(
    1,
    (_, rows, type) => (rows[type] = Number(this.described[type].mayStartName)),
  );
  private described: readonly WordKey[] = [];

  constructor(private readonly dictionary: Dictionary) {}

  /** Every hit, nested ones too, in order of first and then last token. */
  scan(tokens: Tokens): NameHit[] {
    const words = (this.described = this.words.of(tokens.vocabulary));
    const starters = this.starters.of(tokens.vocabulary);
    const { keys } = this.dictionary;
    const { types, sentenceStarts } = tokens;
    const hits: NameHit[] = [];
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      for (let first = sentenceStarts[sentence - 1]; first < sentenceStarts[sentence]; first++) {
        if (starters[types[first]] === 0) continue;
        let previous = words[types[first]];
        let { hash } = previous;
        if (previous.isName) hits.push({ first, last: first, keyHash: hash });

        const limit = Math.min(sentenceStarts[sentence], first + MAX_NAME_TOKENS);
        for (let last = first + 1; last < limit; last++) {
          const word = words[types[last]];
          if (word.stopsName) break;
          if (word.continuation === '') continue;
          if (previous.endsWithNumber && word.startsWithNumber) hash = extendHash(hash, NUMBER_JOINT.charCodeAt(0));
          hash = hashText(word.continuation, hash);
          if (!keys.mayStartName(hash)) break;
          if (keys.exact.first(hash) >= 0) hits.push({ first, last, keyHash: hash });
          previous = word;
        }
      }
    }
    return hits;
  }

  private describe(word: string): WordKey {
    const isWord = isWordChar(word.charCodeAt(0));
    const continuation = keyOfPieces(namePieces(word, true));
    const hash = hashText(isDigit(continuation.charCodeAt(0)) ? keyOfPieces(namePieces(word)) : continuation);
    return {
      continuation,
      startsWithNumber: isDigit(continuation.charCodeAt(0)),
      endsWithNumber: isDigit(continuation.charCodeAt(continuation.length - 1)),
      hash,
      isName: isWord && this.dictionary.keys.exact.first(hash) >= 0,
      mayStartName: isWord && this.dictionary.keys.mayStartName(hash),
      stopsName: !isWord && !INNER_MARKS.includes(word),
    };
  }
}
