import { InputError } from '../errors.js';
import { idFromName, quoted, type Input } from './input.js';
import { findParagraphs, joinPassages, withoutFormatting } from './prose.js';
import { checkLength, entryAt, type Entry } from './reader.js';
import { splitInput } from './split.js';

const MARKUP = /<\/[A-Za-z][\w:.-]{0,60}>|<\?xml|<!DOCTYPE|&lt;\/\w{1,60}&gt;/;

/** The whole file is one document, named after the file. */
export async function* read(input: Input): AsyncGenerator<Entry> {
  const whole = splitInput(input, (block, _line, atEnd) => ({
    items: atEnd ? [block.toString()] : [],
    bytes: atEnd ? block.length : 0,
    lines: 0,
  }));
  const id = idFromName(input.name);
  for await (const texts of whole) {
    for (const text of texts) {
      const entry = entryAt(input, 1, () => {
        checkLength(text.length);
        const tag = MARKUP.exec(withoutFormatting(text))?.[0];
        if (tag)
          throw new InputError(
            `holds markup (${quoted(tag)}) but does not start as XML; remove the markup, or the text before it`,
          );
        return {
          id,
          ...joinPassages(findParagraphs(text).map(({ type, start, end }) => [type, text.slice(start, end)])),
        };
      });
      if (entry instanceof InputError) throw entry;
      yield entry;
    }
  }
}
