/** Finds the dictionary's names in running text, by their exact keys. */
import { extendHash, hashText } from '../text/hash.js';
import { isDigit, keyOfPieces, nameKey, NUMBER_JOINT } from '../text/keys.js';
import { isWordChar, type Tokens } from '../text/tokens.js';
import { TypeTable } from '../text/type-cache.js';
import type { Word } from '../text/word.js';
import type { Dictionary } from './dictionary.js';

const MAX_NAME_TOKENS = 16;
/** The marks that may stand inside a name. */
const INNER_MARKS = "-/(),.'+:";
const JOINT = NUMBER_JOINT.charCodeAt(0);

/** Tokens `first` to `last`, inclusive, whose key has this hash. */
export interface NameHit {
  first: number;
  last: number;
  keyHash: number;
}

/** A word type's row: its flags, its hash as a whole key, and where in `letters` is what it adds to a key that has begun. */
const FLAGS = 0;
const HASH = 1;
const FROM = 2;
const TO = 3;
const ROW = 4;

const IS_NAME = 1;
const MAY_GO_ON = 2;
const STOPS_NAME = 4;
const STARTS_WITH_NUMBER = 8;
const ENDS_WITH_NUMBER = 16;

export class NameScanner {
  private readonly words = new TypeTable(ROW, (word, rows, at) => this.describe(word, rows, at));
  private letters = Buffer.alloc(1 << 16);

  constructor(private readonly dictionary: Dictionary) {}

  /** Every hit, nested ones too, in order of first and then last token. */
  scan({ types, sentenceStarts, vocabulary }: Tokens): NameHit[] {
    const rows = this.words.of(vocabulary);
    const { letters } = this;
    const { keys } = this.dictionary;
    const hits: NameHit[] = [];
    for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
      const end = sentenceStarts[sentence];
      for (let first = sentenceStarts[sentence - 1]; first < end; first++) {
        let before = rows[ROW * types[first] + FLAGS];
        let hash = rows[ROW * types[first] + HASH];
        if ((before & IS_NAME) !== 0) hits.push({ first, last: first, keyHash: hash });
        if ((before & MAY_GO_ON) === 0) continue;
        for (let last = first + 1; last < end && last < first + MAX_NAME_TOKENS; last++) {
          const row = ROW * types[last];
          const flags = rows[row + FLAGS];
          const to = rows[row + TO];
          if ((flags & STOPS_NAME) !== 0) break;
          if (rows[row + FROM] === to) continue;
          if ((before & ENDS_WITH_NUMBER) !== 0 && (flags & STARTS_WITH_NUMBER) !== 0) hash = extendHash(hash, JOINT);
          for (let at = rows[row + FROM]; at < to; at++) hash = extendHash(hash, letters[at]);
          if (!keys.mayStartName(hash)) break;
          if (keys.exact.first(hash) >= 0) hits.push({ first, last, keyHash: hash });
          before = flags;
        }
      }
    }
    return hits;
  }

  private describe({ text, pieces }: Word, rows: Int32Array, at: number): void {
    const { keys } = this.dictionary;
    const isWord = isWordChar(text.charCodeAt(0));
    const continuation = keyOfPieces(pieces);
    const startsWithNumber = isWord && isDigit(continuation.charCodeAt(0));
    const hash = hashText(startsWithNumber ? nameKey(text) : continuation);
    const mayGoOn = isWord && keys.mayStartName(hash);
    rows[at + HASH] = hash;
    rows[at + FLAGS] =
      (mayGoOn && keys.exact.first(hash) >= 0 ? IS_NAME : 0) |
      (mayGoOn ? MAY_GO_ON : 0) |
      (!isWord && !INNER_MARKS.includes(text) ? STOPS_NAME : 0) |
      (startsWithNumber ? STARTS_WITH_NUMBER : 0) |
      (isWord && isDigit(continuation.charCodeAt(continuation.length - 1)) ? ENDS_WITH_NUMBER : 0);
    const from = (rows[at + FROM] = at === 0 ? 0 : rows[at - ROW + TO]);
    rows[at + TO] = from + continuation.length;
    if (rows[at + TO] > this.letters.length) this.letters = Buffer.concat([this.letters], 2 * this.letters.length);
    for (let i = 0; i < continuation.length; i++) this.letters[from + i] = continuation.charCodeAt(i);
  }
}
