import { InputError } from '../errors.js';
import type { DOCUMENT_COLUMNS } from './columns.js';
import type { Document } from './document.js';
import { quoted } from './input.js';
import { documentFromText, joinPassages } from './prose.js';
import { cleanId, identify, isMissing, isRounded } from './reader.js';

export type DocumentFields = Record<keyof typeof DOCUMENT_COLUMNS, string>;

/** A document from a table's row or a JSON object. One without an ID is named by its position. */
export function documentFromFields(fields: DocumentFields, position: number): Document {
  const value = (key: keyof DocumentFields): string => (isMissing(fields[key]) ? '' : fields[key]);
  const { pmid } = identify(cleanId(value('pmid')));
  const id = cleanId(value('id') || value('pmid')) || value('otherId') || String(position);
  if (isRounded(id)) throw new InputError(`a spreadsheet has rounded the ID to ${quoted(id)}`);
  const identity = pmid ? { id, pmid } : { id };
  if (!value('title') && !value('abstract')) return { ...identity, ...documentFromText(fields.text, id) };
  const bodyType = value('abstract') ? 'abstract' : 'text';
  return {
    ...identity,
    ...joinPassages([
      ['title', value('title')],
      ['abstract', value(bodyType)],
    ]),
  };
}
