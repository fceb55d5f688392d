import { DEFAULT_MAX_TYPES, type Vocabulary } from './tokens.js';
import { Word } from './word.js';

/** The stages meet a batch's new words one after another, and share the work on them through this ring. */
const recentWords = new Array<Word>(4096).fill(new Word(''));

function wordOf({ words }: Vocabulary, type: number): Word {
  const slot = type % recentWords.length;
  if (recentWords[slot].text !== words[type]) recentWords[slot] = new Word(words[type]);
  return recentWords[slot];
}

/** Keeps track of how many of a vocabulary's words have been worked out. */
class Progress {
  done = 0;
  private vocabulary?: Vocabulary;
  private generation = 0;

  /** True, and starts again, when what was kept is of another vocabulary or of one that has been emptied since. */
  restartsFor(vocabulary: Vocabulary): boolean {
    if (vocabulary === this.vocabulary && vocabulary.generation === this.generation) return false;
    this.vocabulary = vocabulary;
    this.generation = vocabulary.generation;
    this.done = 0;
    return true;
  }
}

/** Remembers a function of each word, by type. */
export class TypeCache<Value> extends Progress {
  private values: Value[] = [];

  constructor(private readonly compute: (word: Word) => Value) {
    super();
  }

  /** The values of all the vocabulary's words, to be indexed by type. */
  of(vocabulary: Vocabulary): readonly Value[] {
    if (this.restartsFor(vocabulary)) this.values = [];
    for (const { words } = vocabulary; this.done < words.length; this.done++)
      this.values.push(this.compute(wordOf(vocabulary, this.done)));
    return this.values;
  }
}

/** As `TypeCache`, for `width` whole numbers a word. They start as zeros, at `type * width`. */
export class TypeTable extends Progress {
  private rows = new Int32Array(0);

  constructor(
    private readonly width: number,
    private readonly fill: (word: Word, rows: Int32Array, at: number) => void,
  ) {
    super();
  }

  of(vocabulary: Vocabulary): Int32Array {
    const { done } = this;
    if (this.restartsFor(vocabulary)) this.rows.fill(0, 0, done * this.width);
    const { words } = vocabulary;
    if (this.rows.length < words.length * this.width) {
      // Room that is never written takes no memory, and growing step by step would leave holes.
      const grown = new Int32Array(Math.ceil(1.5 * Math.max(words.length, DEFAULT_MAX_TYPES)) * this.width);
      grown.set(this.rows);
      this.rows = grown;
    }
    for (; this.done < words.length; this.done++)
      this.fill(wordOf(vocabulary, this.done), this.rows, this.done * this.width);
    return this.rows;
  }
}
