import { InputError } from '../errors.js';
import { byPosition, type Span } from '../text/span.js';
import { errorAt, quoted, sourceName, withInput, type Input, type InputSource } from './input.js';
import { documentFromText } from './prose.js';
import { entryAt, type Entry } from './reader.js';
import { splitLines } from './split.js';

/** A sentence of the BioCreative II gene mention corpus, with ordinary string offsets. */
export interface Bc2gmSentence {
  id: string;
  text: string;
  mentions: Span[];
  /** Other spans that the corpus's scorer accepts for a mention that they overlap. */
  alternatives: Span[];
}

/** Lines of `ID sentence`. */
export async function* read(input: Input): AsyncGenerator<Entry> {
  for await (const lines of splitLines(input)) {
    for (const { text, line } of lines) {
      if (text.trim() === '') continue;
      yield entryAt(input, line, () => {
        const match = /^(\S+)[ \t]/.exec(text);
        if (!match) throw new InputError('expected an ID, a space and a sentence');
        return documentFromText(text.slice(match[0].length).trimEnd(), match[1]);
      });
    }
  }
}

export async function readBc2gm(
  sentencesFile: InputSource,
  mentionsFile: InputSource,
  alternativesFile?: InputSource,
): Promise<Bc2gmSentence[]> {
  const sentences = new Map<string, Bc2gmSentence>();
  for await (const entry of withInput(sentencesFile, read)) {
    if (entry instanceof InputError) throw entry;
    if (sentences.has(entry.id))
      throw new InputError(`${sourceName(sentencesFile)}: sentence ${quoted(entry.id)} occurs twice`);
    if ('text' in entry) sentences.set(entry.id, { id: entry.id, text: entry.text, mentions: [], alternatives: [] });
  }
  if (sentences.size === 0) throw new InputError(`${sourceName(sentencesFile)}: is empty`);
  await addSpans(mentionsFile, sentences, 'mentions');
  if (alternativesFile) await addSpans(alternativesFile, sentences, 'alternatives');
  return [...sentences.values()];
}

/** Lines of `ID|first last|text`, whose offsets skip white space and include the last character. */
async function addSpans(
  source: InputSource,
  sentences: Map<string, Bc2gmSentence>,
  field: 'mentions' | 'alternatives',
): Promise<void> {
  for await (const lines of withInput(source, splitLines)) {
    for (const { text, line } of lines) {
      if (text.trim() === '') continue;
      const match = /^([^|]+)\|(\d+) +(\d+) *(?:\||$)/.exec(text);
      if (!match) throw errorAt(sourceName(source), line, 'expected ID|first last|text');
      const sentence = sentences.get(match[1].trim());
      if (!sentence) throw errorAt(sourceName(source), line, `there is no sentence ${quoted(match[1])}`);
      const span = visibleSpan(sentence.text, Number(match[2]), Number(match[3]));
      if (!span) throw errorAt(sourceName(source), line, 'the offsets lie outside the sentence');
      sentence[field].push(span);
    }
  }
  for (const sentence of sentences.values()) sentence[field].sort(byPosition);
}

function visibleSpan(text: string, first: number, last: number): Span | undefined {
  let start = -1;
  let index = 0;
  let visible = 0;
  for (const character of text) {
    if (character.trim() !== '') {
      if (visible === first) start = index;
      if (visible === last) return start < 0 ? undefined : { start, end: index + character.length };
      visible++;
    }
    index += character.length;
  }
  return undefined;
}
