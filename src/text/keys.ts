/** Name keys: the forms under which two spellings of one gene name come out equal. */
import { toAscii } from './fold.js';
import { sortFew } from './sort.js';
import { stem } from './stem.js';
import { detach } from './tokens.js';

/** Dictionaries record this, and rebuild their indexes when it changes. */
export const KEYS_VERSION = 1;

/** The letters that gene symbols use for Greek ones: PKC theta is PRKCQ. */
const GREEK = new Map(
  Object.entries({
    ...{ alpha: 'a', alfa: 'a', beta: 'b', gamma: 'g', delta: 'd', epsilon: 'e', zeta: 'z', eta: 'h', theta: 'q' },
    ...{ iota: 'i', kappa: 'k', lambda: 'l', mu: 'm', sigma: 's', omega: 'w' },
  }),
);

/** X is left out: it is a letter more often than a ten (Bcl-x is not BCL10). */
const ROMAN = new Map(
  'i ii iii iv v vi vii viii ix - xi xii xiii xiv xv xvi xvii xviii'
    .split(' ')
    .map((numeral, i) => [numeral, `${i + 1}`]),
);

const GREEK_INSIDE = /(alpha|beta|gamma|delta|epsilon|kappa|lambda|sigma|theta|zeta|omega|iota)/i;
const GLUED_ENDING = /^(.*[A-Z])(eta|mu)$|^(.+?)(V?III?|XIII?)$|^(.*[a-z])(I|IV|V|VI|IX|XI)$/;
const SPELLINGS: [RegExp, string][] = [
  [/^haem$/, 'heme'],
  [/ae(?=m|n)|^oe|(?<=^f)oe/, 'e'],
  [/(?<=o)troph(?=i[cn])/, 'trop'],
  [/(?<=...)our/, 'or'],
  [/sulph/, 'sulf'],
  [/(?<=log)ue/, ''],
  [/(?<=signa)ll/, 'l'],
  [/(?<=[bt])re$/, 'er'],
  [/(?<=...i)s(?=ation|ing|ed$)/, 'z'],
];
const MAY_BE_BRITISH = /ae|oe|our|sulph|troph|logue|signall|re$|is[aie]/;

function americanize(word: string): string {
  if (word.length < 4 || !MAY_BE_BRITISH.test(word)) return word;
  return SPELLINGS.reduce((spelled, [british, american]) => spelled.replace(british, american), word);
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

function splitLetters(run: string): string[] {
  const lower = run.toLowerCase();
  if (ROMAN.has(lower) || GREEK.has(lower)) return [lower];
  if (GREEK_INSIDE.test(run)) return run.split(GREEK_INSIDE).filter(Boolean).flatMap(splitLetters);
  const glued = GLUED_ENDING.exec(run);
  return glued
    ? glued
        .slice(1)
        .filter(Boolean)
        .map((part) => part.toLowerCase())
    : [americanize(lower)];
}

function foldLetters(run: string): string[] {
  return splitLetters(run).map(
    (piece, i) =>
      (i > 0 || piece.length > 1 || run.length === 1 ? ROMAN.get(piece) : undefined) ?? GREEK.get(piece) ?? piece,
  );
}

/** Matches, in lower case, all the runs of letters that `foldLetters` could change, which are few. */
const MAY_FOLD = new RegExp(`${GREEK_INSIDE.source}|${MAY_BE_BRITISH.source}|^alfa$|(?:eta|mu|i|v|ix)$`);

const MAX_REMEMBERED = 16_000;
const foldedRuns = new Map<string, string[]>();
const stems = new Map<string, string>();

function remembered<Value>(cache: Map<string, Value>, word: string, compute: (word: string) => Value): Value {
  let value = cache.get(word);
  if (value === undefined) {
    if (cache.size >= MAX_REMEMBERED) cache.clear();
    const own = detach(word);
    cache.set(own, (value = compute(own)));
  }
  return value;
}

/**
 * A name's words, numbers and letters, in lower case and American spelling, with Greek letters as Latin ones and Roman
 * numerals as digits: `TGFβ-RII` gives tgf, b, r, 2. A name's first piece is never a numeral (I-kappa-B, v-myc), so
 * say when `name` continues one.
 */
export function namePieces(name: string, continues: boolean = false): string[] {
  const pieces: string[] = [];
  for (let start = 0, end = 1; start < name.length; start = end++) {
    const code = name.charCodeAt(start);
    if (code > 126) return namePieces(toAscii(name), continues);
    if (isDigit(code)) {
      while (end < name.length && isDigit(name.charCodeAt(end))) end++;
      pieces.push(name.slice(start, end));
    } else if (isLetter(code)) {
      while (end < name.length && isLetter(name.charCodeAt(end))) end++;
      const run = name.slice(start, end);
      const lower = run.toLowerCase();
      // Only a lone I or V is in doubt.
      if ((!continues && pieces.length === 0 && run.length === 1) || !MAY_FOLD.test(lower)) pieces.push(lower);
      else for (const piece of remembered(foldedRuns, run, foldLetters)) pieces.push(piece);
    }
  }
  return pieces;
}

/** Keeps two numbers apart in a key, so that MMP1/2 is not MMP12. */
export const NUMBER_JOINT = '.';

export function keyOfPieces(pieces: readonly string[]): string {
  let key = '';
  let afterNumber = false;
  for (const piece of pieces) {
    const isNumber = isDigit(piece.charCodeAt(0));
    key += afterNumber && isNumber ? NUMBER_JOINT + piece : piece;
    afterNumber = isNumber;
  }
  return key;
}

/** Equal for names that differ only in case, marks, spaces, spelling, or the way Greek letters and numerals are written. */
export function nameKey(name: string): string {
  return keyOfPieces(namePieces(name));
}

/** Words that authors and nomenclature committees add and drop freely. */
const FILLERS = new Set(
  (
    'the of and for with to in on type gene genes protein proteins human subunit chain isoform family member ' +
    'subfamily superfamily homolog precursor polypeptide molecule containing class group isozyme isoenzyme subtype'
  ).split(' '),
);

export function isFiller(piece: string): boolean {
  return FILLERS.has(piece);
}

/** A number or single letter: what tells the members of a family apart. */
export function isSpecifier(piece: string): boolean {
  return piece.length === 1 || isDigit(piece.charCodeAt(0));
}

export function stemOfWord(word: string): string {
  return word.length < 6 ? word : remembered(stems, word, stem);
}

/** The pieces that carry a name's meaning, stemmed. */
export function termsOfPieces(pieces: readonly string[]): string[] {
  const terms: string[] = [];
  for (const piece of pieces) if (!FILLERS.has(piece)) terms.push(stemOfWord(piece));
  return terms;
}

export function withoutAsides(name: string): string {
  return name.includes(' (') ? name.replace(/ \([^()]*\)(?= |,|$)/g, '') : name;
}

/** A dictionary name's terms. Asides such as "(Drosophila)" are no part of how authors write it. */
export function nameTerms(name: string): string[] {
  return termsOfPieces(namePieces(withoutAsides(name)));
}

/** Equal also for another word order. Specifiers keep theirs: IL 1 receptor 2 is not IL 2 receptor 1. */
export function looseKey(terms: readonly string[]): string {
  const words: string[] = [];
  let specifiers = '';
  for (const term of terms) {
    if (isSpecifier(term)) specifiers += specifiers === '' ? term : ` ${term}`;
    else words.push(term);
  }
  return `${words.length === 1 ? words[0] : sortFew(words, (a, b) => (a > b ? 1 : -1)).join('')} ${specifiers}`;
}

/** The tokens of Cohen et al. (2003): lower-cased runs of letters or of digits. */
export function plainTokens(name: string): string[] {
  return (
    toAscii(name)
      .toLowerCase()
      .match(/[a-z]+|\d+/g) ?? []
  );
}
