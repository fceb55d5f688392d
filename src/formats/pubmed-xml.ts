import { InputError } from '../errors.js';
import { rootElement } from './detect.js';
import type { Deletion, Document } from './document.js';
import type { Input } from './input.js';
import { entryAt, parsePmid, type Entry } from './reader.js';
import { TextBuilder } from './text-builder.js';
import { splitXml, type XmlRecord } from './xml-split.js';
import { addNodes } from './xml-text.js';
import { decodeReferences, parseContent } from './xml-tree.js';

// Nine tenths of a record are authors, headings and references. So the few elements that hold its text are found by
// searching the bytes, and only they are decoded and parsed.

/** Byte offsets into a record: an element's start tag, and its content. */
interface Place {
  tag: number;
  start: number;
  end: number;
}

const DELETIONS = ['DeleteCitation', 'DeleteDocument'];
const TITLES = ['ArticleTitle', 'VernacularTitle', 'BookTitle'];
const attributePattern = (name: string): RegExp => new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`);
const [VERSION, LABEL, LANGUAGE] = ['Version', 'Label', 'Language'].map(attributePattern);
/** The rest of a start tag after its name. An attribute's value may hold a `>`. */
const TAG_REST = /(?:\s[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*){0,50}|\/)?>/y;

export async function* read(input: Input): AsyncGenerator<Entry> {
  const isMedline = rootElement(input.head)?.startsWith('MedlineCitation');
  const names = [...(isMedline ? ['MedlineCitation'] : ['PubmedArticle', 'PubmedBookArticle']), ...DELETIONS];
  for await (const records of splitXml(input, names)) {
    for (const record of records) {
      const entry =
        record instanceof InputError ? record : entryAt(input, record.line, () => toEntry(withoutComments(record)));
      if (Array.isArray(entry)) yield* entry;
      else yield entry;
    }
  }
}

function toEntry(record: XmlRecord): Document | Deletion[] {
  const pmidAt = (place: Place): string => parsePmid(record.markup.slice(place.start, place.end));
  if (DELETIONS.includes(record.name)) {
    return findAll(record.markup, 'PMID')
      .map(pmidAt)
      .map((pmid) => ({ id: pmid, pmid, deleted: true }));
  }
  const place = find(record.markup, 'PMID');
  // A record's own PMID stands before its article; later ones are those of comments and corrections.
  if (!place || /<(?:Article|Book|CommentsCorrections)\b/.test(record.markup.slice(0, place.tag))) {
    throw new InputError('the record has no PMID');
  }
  const pmid = pmidAt(place);
  const version = Number(attribute(record, place, VERSION));
  try {
    const builder = new TextBuilder();
    builder.passage('title', () => addTitle(builder, record));
    builder.passage('abstract', () => addAbstract(builder, record));
    return Number.isSafeInteger(version) && version > 0
      ? { id: pmid, pmid, version, ...builder.build() }
      : { id: pmid, pmid, ...builder.build() };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`PMID ${pmid}: ${error.message}`) : error;
  }
}

function addTitle(builder: TextBuilder, record: XmlRecord): void {
  for (const name of TITLES) {
    const [title] = findAll(record.markup, name, 1);
    if (title) addContent(builder, record, title);
    if (builder.length > 0) return;
  }
}

function addAbstract(builder: TextBuilder, record: XmlRecord): void {
  const before = builder.length;
  const [abstract] = findAll(record.markup, 'Abstract', 1);
  if (abstract) addSections(builder, record, abstract);
  if (builder.length > before) return;
  for (const other of findAll(record.markup, 'OtherAbstract')) {
    if ((attribute(record, other, LANGUAGE) ?? 'eng') === 'eng') addSections(builder, record, other);
    if (builder.length > before) return;
  }
}

function addSections(builder: TextBuilder, record: XmlRecord, { start, end }: Place): void {
  const abstract = { ...record, bytes: record.bytes.subarray(start, end), markup: record.markup.slice(start, end) };
  for (const section of findAll(abstract.markup, 'AbstractText')) {
    const label = attribute(abstract, section, LABEL)?.trim();
    if (label) builder.label(label);
    builder.separate();
    addContent(builder, abstract, section);
  }
}

function addContent(builder: TextBuilder, record: XmlRecord, { start, end }: Place): void {
  addNodes(builder, parseContent(record.bytes.toString('utf8', start, end)));
}

function attribute(record: XmlRecord, { tag, start }: Place, pattern: RegExp): string | undefined {
  const match = pattern.exec(record.bytes.toString('utf8', tag, start));
  return match ? decodeReferences(match[1] ?? match[2]) : undefined;
}

function find(markup: string, name: string, from = 0): Place | undefined {
  const opener = `<${name}`;
  for (let tag = markup.indexOf(opener, from); tag >= 0; tag = markup.indexOf(opener, tag + 1)) {
    TAG_REST.lastIndex = tag + opener.length;
    if (!TAG_REST.test(markup)) continue;
    const start = TAG_REST.lastIndex;
    const end = markup[start - 2] === '/' ? start : findEndTag(markup, name, start);
    if (end < 0) throw new InputError(`malformed XML: <${name}> is not closed`);
    return { tag, start, end };
  }
  return undefined;
}

function findEndTag(markup: string, name: string, from: number): number {
  const closer = `</${name}`;
  let end = markup.indexOf(closer, from);
  while (end >= 0 && !' \t\r\n>'.includes(markup[end + closer.length])) end = markup.indexOf(closer, end + 1);
  return end;
}

/** An end tag without its start tag is an error, lest the element's text be lost without a word. */
function findAll(markup: string, name: string, most = Infinity): Place[] {
  const places: Place[] = [];
  for (let from = 0; places.length < most;) {
    const place = find(markup, name, from);
    const gap = place && most === 1 ? '' : markup.slice(from, place?.tag);
    if (findEndTag(gap, name, 0) >= 0) throw new InputError(`malformed XML: </${name}> has no start tag`);
    if (!place) break;
    places.push(place);
    from = markup[place.start - 2] === '/' ? place.end : place.end + 1;
  }
  return places;
}

/** Tags inside a comment or a CDATA section must not be found. */
function withoutComments(record: XmlRecord): XmlRecord {
  if (!record.markup.includes('!') || !record.markup.includes('<!')) return record;
  const markup = record.markup.replace(/<!--[^]*?(?:-->|$)|<!\[CDATA\[([^]*?)(?:\]\]>|$)/g, (_all, data = '') =>
    (data as string).replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  );
  return { ...record, markup, bytes: Buffer.from(markup, 'latin1') };
}
