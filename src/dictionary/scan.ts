/** Finds the dictionary's names in running text, by their exact keys. */
import { extendHash, hashText } from '../text/hash.js';
import { isDigit, keyOfPieces, namePieces, NUMBER_JOINT } from '../text/keys.js';
import { isWordChar, type Tokens } from '../text/tokens.js';
import { TypeCache } from '../text/type-cache.js';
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
  mayContinue: boolean;
  stopsName: boolean;
}

export class NameScanner {
  private readonly words = new TypeCache((word) => this.describe(word));

  constructor(private readonly dictionary: Dictionary) {}

  /** Every hit, nested ones too, in order of first and then last token. */
  scan(tokens: Tokens): NameHit[] {
    const words = this.words.of(tokens.vocabulary);
    const { keys } = this.dictionary;
    const { types, sentenceStarts } = tokens;
    const hits: NameHit[] = [];
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      for (let first = sentenceStarts[sentence - 1]; first < sentenceStarts[sentence]; first++) {
        let previous = words[types[first]];
        let { hash } = previous;
        if (previous.isName) hits.push({ first, last: first, keyHash: hash });
        if (!previous.mayContinue) continue;
        const limit = Math.min(sentenceStarts[sentence], first + MAX_NAME_TOKENS);
        for (let last = first + 1; last < limit; last++) {
          const word = words[types[last]];
          if (word.stopsName) break;
          if (word.continuation === '') continue;
          if (previous.endsWithNumber && word.startsWithNumber) hash = extendHash(hash, NUMBER_JOINT.charCodeAt(0));
          hash = hashText(word.continuation, hash);
          if (keys.exact.first(hash) >= 0) hits.push({ first, last, keyHash: hash });
          if (!keys.mayContinue(hash)) break;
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
      mayContinue: isWord && this.dictionary.keys.mayContinue(hash),
      stopsName: !isWord && !INNER_MARKS.includes(word),
    };
  }
}
