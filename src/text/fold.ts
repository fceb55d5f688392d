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
  /** The stretches that were spelled in another length, in order: where each lies in the original, and in `text`. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly foldedStarts: number[] = [];
  private readonly foldedEnds: number[] = [];

  constructor(original: string, { passages = [], labels = [], superscripts = [] }: Layout = {}) {
    const source = blankOut(original, passages, labels);
    const joints = [...new Set(superscripts.flatMap(({ start, end }) => [start, end]))]
      .filter((at) => at > 0 && WORD_JOINT.test(source.slice(at - 1, at + 1)))
      .sort((a, b) => b - a);
    let text = '';
    let copied = 0;
    const replace = (start: number, end: number, ascii: string): void => {
      text += source.slice(copied, start) + ascii;
      copied = end;
      if (ascii.length === 1 && end - start === 1) return;
      this.starts.push(start);
      this.ends.push(end);
      this.foldedStarts.push(text.length - ascii.length);
      this.foldedEnds.push(text.length);
    };
    const partJointsUpTo = (limit: number): void => {
      for (let at = joints.at(-1); at !== undefined && at <= limit; joints.pop(), at = joints.at(-1))
        replace(at, at, ' ');
    };
    NOT_PLAIN_OR_BREAK.lastIndex = 0;
    while (NOT_PLAIN_OR_BREAK.test(source)) {
      const start = NOT_PLAIN_OR_BREAK.lastIndex - 1;
      const char = String.fromCodePoint(source.codePointAt(start) as number);
      partJointsUpTo(start);
      replace(start, (NOT_PLAIN_OR_BREAK.lastIndex = start + char.length), spell(char));
    }
    partJointsUpTo(source.length);
    this.text = text + source.slice(copied);
  }

  /** From the start of the first character's source to the end of the last one's. */
  toOriginal({ start, end }: Span): Span {
    return { start: this.sourceOf(start, this.starts, 0), end: this.sourceOf(end - 1, this.ends, 1) };
  }

  /** The characters whose sources lie in the span or reach into it. */
  toFolded({ start, end }: Span): Span {
    const { starts, ends, foldedStarts, foldedEnds } = this;
    const before = countUpTo(ends, start) - 1;
    const within = countUpTo(starts, end - 1) - 1;
    const shifted = (at: number, stretch: number): number =>
      stretch < 0 ? at : foldedEnds[stretch] + at - ends[stretch];
    return {
      start: starts[before + 1] < start ? foldedStarts[before + 1] : shifted(start, before),
      end: end < ends[within] ? foldedEnds[within] : shifted(end, within),
    };
  }

  /** One edge of a folded character's source: `edges` holds it for the stretches, and `width` is added for the rest. */
  private sourceOf(at: number, edges: readonly number[], width: number): number {
    const stretch = countUpTo(this.foldedStarts, at) - 1;
    if (stretch < 0) return at + width;
    return at < this.foldedEnds[stretch] ? edges[stretch] : this.ends[stretch] + at - this.foldedEnds[stretch] + width;
  }
}

const NOT_PLAIN_OR_BREAK = /[^ -~\n]/g;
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
