import { extendHash, HASH_SEED } from './hash.js';
import { isDigit, namePieces, stemOfWord } from './keys.js';

const SHAPE_LENGTH = 7;
const [LOWER, UPPER, DIGIT] = [...'aA0'].map((char) => char.charCodeAt(0));

/** One token's text, in the forms that several stages need. */
export class Word {
  readonly lower: string;
  readonly stem: string;
  /** As part of a name that has begun. */
  readonly pieces: string[];
  /** The hash of its first seven characters, with letters as A or a and digits as 0. */
  readonly shapeHash: number;
  /** All its characters in that way, with repeats dropped. */
  readonly briefShape: string;

  constructor(readonly text: string) {
    this.lower = text.toLowerCase();
    this.stem = stemOfWord(this.lower);
    this.pieces = namePieces(text, true);
    let shapeHash = HASH_SEED;
    let briefShape = '';
    for (let i = 0, before = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      const kind = code >= 97 && code <= 122 ? LOWER : code >= 65 && code <= 90 ? UPPER : isDigit(code) ? DIGIT : code;
      if (i < SHAPE_LENGTH) shapeHash = extendHash(shapeHash, kind);
      if (kind !== before) briefShape += String.fromCharCode((before = kind));
    }
    this.shapeHash = shapeHash;
    this.briefShape = briefShape;
  }

  /** The stem of one of its pieces. */
  stemOf(piece: string): string {
    return piece === this.lower ? this.stem : stemOfWord(piece);
  }
}
