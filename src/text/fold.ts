import { countUpTo, type Span } from './span.js';

export const GREEK_NAMES: readonly string[] = (
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon ' +
  'phi chi psi omega'
).split(' ');

/** What Unicode's own decomposition leaves outside ASCII. A sharp s in biomedical text nearly always stands for beta. */
const SPELLINGS: [RegExp, string][] = [
  [/[\p{M}\p{Cf}®™©]/u, ''],
  [/[\p{Pd}−⁃]/u, '-'],
  [/[‘’‚′ʹʼ´]/u, "'"],
  [/[“”„]/u, '"'],
  [/[⁄∕]/u, '/'],
  [/[ßꞵ]/u, 'beta'],
  [/[ɑ∝⍺]/u, 'alpha'],
  [/[ɣƔ]/u, 'gamma'],
  [/[ɛƐ]/u, 'epsilon'],
  [/[ĸк]/u, 'kappa'],
  [/∆/u, 'Delta'],
  [/±/u, '+/-'],
  [/[≤⩽]/u, '<='],
  [/[≥⩾]/u, '>='],
  [/×/u, 'x'],
  [/·/u, '.'],
  [/[∼≈]/u, '~'],
  [/→/u, '-->'],
  [/\s/u, ' '],
];

/** Greek and Cyrillic letters that authors type for the Latin ones they look like. */
const LOOK_ALIKES = 'ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВЕКМНОРСТХаеорсхøØłŁı';
const LATIN = 'ABEZHIKMNOPTYXABEKMHOPCTXaeopcxoOlLi';

function spellDecomposed(char: string): string {
  if (char < '\x7f') return char < ' ' ? ' ' : char;
  if (LOOK_ALIKES.includes(char)) return LATIN[LOOK_ALIKES.indexOf(char)];
  const greek = GREEK_NAMES[char.toLowerCase().charCodeAt(0) - 0x3b1] as string | undefined;
  if (greek) return char >= 'α' ? greek : greek[0].toUpperCase() + greek.slice(1);
  return SPELLINGS.find(([pattern]) => pattern.test(char))?.[1] ?? '#';
}

const RAISED_DIGITS = /[²³¹⁰⁴-⁹]/;
const MAX_REMEMBERED = 4096;
const spelled = new Map<string, string>();

function spell(char: string): string {
  let ascii = spelled.get(char);
  if (ascii === undefined) {
    ascii = [...(/[®™´]/.test(char) ? char : char.normalize('NFKD'))].map(spellDecomposed).join('');
    if (RAISED_DIGITS.test(char)) ascii = ` ${ascii}`;
    if (spelled.size < MAX_REMEMBERED) spelled.set(char, ascii);
  }
  return ascii;
}

const NOT_PLAIN = /[^ -~]/gu;

/** Spells text in printable ASCII, as the training corpora do: `TNF‐α` becomes `TNF-alpha`. */
export function toAscii(text: string): string {
  return text.replace(NOT_PLAIN, spell);
}

/** Ends a sentence in folded text, whatever stands before it. */
export const HARD_BREAK = '\n';

/** What the text's markup says beyond its characters. */
export interface Layout {
  /** Titles and paragraphs. No sentence runs from one into the next. */
  passages?: Span[];
  /** Stretches that are never tagged, such as section labels. */
  labels?: Span[];
  /** Raised stretches, which are words of their own: `BRAF<sup>V600E</sup>`. */
  superscripts?: Span[];
}

/** Text in ASCII, with the way back to the original's offsets. */
export class FoldedText {
  readonly text: string;
  /** For each folded character, where its source starts and ends. Absent when every character kept its place. */
  private readonly sources?: { starts: number[]; ends: number[] };

  constructor(original: string, { passages = [], labels = [], superscripts = [] }: Layout = {}) {
    const source = blankOut(original, passages, labels);
    if (superscripts.length === 0 && source.search(NOT_PLAIN_OR_BREAK) < 0) {
      this.text = source;
      return;
    }
    const gaps = new Set(superscripts.flatMap(({ start, end }) => [start, end]));
    const starts: number[] = [];
    const ends: number[] = [];
    const parts: string[] = [];
    let copied = 0;
    const replace = (start: number, end: number, ascii: string): void => {
      parts.push(source.slice(copied, start), ascii);
      copied = end;
      for (let i = 0; i < ascii.length; i++) {
        starts.push(start);
        ends.push(end);
      }
    };
    for (let at = 0; at < source.length; at++) {
      if (gaps.size > 0 && gaps.has(at) && at > 0 && WORD_JOINT.test(source.slice(at - 1, at + 1)))
        replace(at, at, ' ');
      const code = source.codePointAt(at) as number;
      if ((code >= 32 && code < 127) || code === 10) {
        starts.push(at);
        ends.push(at + 1);
      } else {
        const char = String.fromCodePoint(code);
        replace(at, at + char.length, spell(char));
        at += char.length - 1;
      }
    }
    this.text = parts.join('') + source.slice(copied);
    this.sources = { starts, ends };
  }

  toOriginal({ start, end }: Span): Span {
    return this.sources ? { start: this.sources.starts[start], end: this.sources.ends[end - 1] } : { start, end };
  }

  toFolded({ start, end }: Span): Span {
    if (!this.sources) return { start, end };
    return { start: countUpTo(this.sources.ends, start), end: countUpTo(this.sources.starts, end - 1) };
  }
}

const NOT_PLAIN_OR_BREAK = /[^ -~\n]/;
const WORD_JOINT = /^[\p{L}\p{N}]{2}$/u;

/** Turns labels and the spaces between passages into hard breaks, keeping every offset. */
function blankOut(original: string, passages: Span[], labels: Span[]): string {
  const text = original.replaceAll(HARD_BREAK, ' ');
  const joints = passages.filter(({ end }) => text[end] === ' ').map(({ end }) => ({ start: end, end: end + 1 }));
  let blanked = '';
  for (const { start, end } of [...labels, ...joints].sort((a, b) => a.start - b.start)) {
    blanked += text.slice(blanked.length, start);
    blanked += HARD_BREAK.repeat(Math.max(0, Math.min(end, text.length) - blanked.length));
  }
  return blanked + text.slice(blanked.length);
}
