import { InputError } from '../errors.js';
import type { Document } from './document.js';
import { errorAt, type Input } from './input.js';
import { joinPassages } from './prose.js';
import { entryAt, parsePmid, type Entry } from './reader.js';
import { splitLineRecords, type Line } from './split.js';

type Fields = Map<string, string[]>;

const FIRST_LINE = /^(?:PMID|TY {1,2})- /;
const TAG = /^(?:([A-Z][A-Z\d]{3})|([A-Z][A-Z\d]{1,2}) {1,2})-(?: |$)/;

/** PubMed's MEDLINE text (`.nbib`) and RIS, which both give a field as `TAG - value`. */
export async function* read(input: Input): AsyncGenerator<Entry> {
  const isRis = /^TY {1,2}- /m.test(input.head);
  const startsRecord = (text: string, record: Line[]): boolean => {
    if (FIRST_LINE.test(text)) return isRis !== text.startsWith('PMID');
    // A record that has lost its first line still shows: it follows ER in RIS, and goes on with OWN in MEDLINE.
    return isRis
      ? /^ER {1,2}-/.test(record[record.length - 1].text)
      : text.startsWith('OWN - ') && !record[record.length - 1].text.startsWith('PMID');
  };
  let count = 0;
  for await (const lines of splitLineRecords(input, startsRecord)) {
    const fields = toFields(lines);
    // A heading, or the numbers that some exports put between records.
    if (fields.size === 0) continue;
    count++;
    yield entryAt(input, lines[0].line, () => (isRis ? fromRis(fields, count) : fromMedline(fields)));
  }
  if (count === 0) throw errorAt(input.name, 1, 'found no record that starts with "PMID- " or "TY  - "');
}

function toFields(lines: Line[]): Fields {
  const fields: Fields = new Map();
  let values: string[] | undefined;
  for (const { text } of lines) {
    const match = TAG.exec(text);
    if (match) {
      const tag = match[1] ?? match[2];
      values = fields.get(tag) ?? [];
      fields.set(tag, values);
      values.push(text.slice(match[0].length).trim());
    } else if (values) values[values.length - 1] += ` ${text.trim()}`;
  }
  return fields;
}

function first(fields: Fields, ...tags: string[]): string {
  return tags.map((tag) => fields.get(tag)?.[0]).find((value) => value) ?? '';
}

function fromMedline(fields: Fields): Document {
  if (!fields.has('PMID')) throw new InputError('the record has no PMID');
  const pmid = parsePmid(first(fields, 'PMID'));
  const languages = fields.get('OABL') ?? [];
  const english = fields.get('OAB')?.find((_text, index) => (languages[index] ?? 'eng') === 'eng');
  const title = first(fields, 'TI', 'TT', 'BTI');
  const abstract = first(fields, 'AB') || (english ?? '');
  return {
    id: pmid,
    pmid,
    ...joinPassages([
      ['title', title],
      ['abstract', abstract],
    ]),
  };
}

function fromRis(fields: Fields, position: number): Document {
  const title = first(fields, 'TI', 'T1', 'CT', 'BT');
  const abstract = (fields.get('AB') ?? fields.get('N2') ?? []).join(' ');
  if (title === '' && abstract === '') throw new InputError('the record has neither title (TI) nor abstract (AB)');
  const pmid = risPmid(fields);
  const id = pmid ?? (first(fields, 'DO', 'AN', 'ID') || String(position));
  return {
    id,
    ...(pmid && { pmid }),
    ...joinPassages([
      ['title', title],
      ['abstract', abstract],
    ]),
  };
}

/** RIS has no field for a PMID. An accession number is one only in a record that comes from PubMed. */
function risPmid(fields: Fields): string | undefined {
  const isFromPubmed = ['DB', 'DP'].some((tag) => /pubmed|medline|nlm/i.test(first(fields, tag)));
  if (isFromPubmed && /^\d+$/.test(first(fields, 'AN'))) return first(fields, 'AN');
  const links = ['UR', 'L2'].flatMap((tag) => fields.get(tag) ?? []).join(' ');
  return /(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov\/pubmed)\/(\d+)/.exec(links)?.[1];
}
