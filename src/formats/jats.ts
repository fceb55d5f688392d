import { InputError } from '../errors.js';
import type { Document } from './document.js';
import { idFromName, type Input } from './input.js';
import { entryAt, identify, type Entry } from './reader.js';
import { TextBuilder } from './text-builder.js';
import { splitXml } from './xml-split.js';
import { addNodes } from './xml-text.js';
import { childElements, descend, parseElement, textContent, type XmlElement, type XmlNode } from './xml-tree.js';

const PASSAGE_TYPES = new Map([
  ['p', 'paragraph'],
  ['title', 'heading'],
  ['tr', 'table'],
  ['def-item', 'paragraph'],
  ['disp-formula', 'paragraph'],
  ['preformat', 'paragraph'],
]);

/** These may stand inside a paragraph, but are no part of its sentences. */
const FLOATS = new Set([
  'fig',
  'fig-group',
  'table-wrap',
  'boxed-text',
  'supplementary-material',
  'list',
  'def-list',
  'fn',
  'ref-list',
]);
const UNREAD = new Set(['ref-list', 'ack']);

/** PMC's full text: title, abstracts, body, captions, tables and appendices, without the reference list. */
export async function* read(input: Input): AsyncGenerator<Entry> {
  let count = 0;
  for await (const records of splitXml(input, ['article'])) {
    for (const record of records) {
      count++;
      const fallbackId = idFromName(input.name) + (count > 1 ? `-${count}` : '');
      yield record instanceof InputError
        ? record
        : entryAt(input, record.line, () => toDocument(parseElement(record.bytes.toString()), fallbackId));
    }
  }
  if (count === 0) throw new InputError(`${input.name}: holds no JATS <article>; check the request that made it`);
}

function toDocument(article: XmlElement, fallbackId: string): Document {
  const meta = descend(article, 'front', 'article-meta');
  if (!meta && !descend(article, 'body'))
    throw new InputError('the <article> is not JATS: it has no <article-meta> and no <body>');
  const builder = new TextBuilder();
  builder.passage('title', () => addNodes(builder, descend(meta, 'title-group', 'article-title')?.children ?? []));
  for (const abstract of childElements(meta, 'abstract'))
    builder.passage('abstract', () => addAbstract(builder, abstract));
  for (const part of childElements(article)) {
    if (['body', 'back', 'floats-group', 'floats-wrap'].includes(part.name)) addBlocks(builder, part);
  }
  const idOfType = (...types: string[]): string =>
    textContent(
      childElements(meta, 'article-id').find(({ attributes }) => types.includes(attributes['pub-id-type'] ?? '')),
    ).trim();
  const { pmid } = identify(idOfType('pmid'));
  const pmcid = idOfType('pmc', 'pmcid').replace(/^(?=\d)/, 'PMC');
  return { id: pmid ?? (pmcid || idOfType('doi') || fallbackId), ...(pmid && { pmid }), ...builder.build() };
}

function addAbstract(builder: TextBuilder, section: XmlElement): void {
  for (const child of section.children) {
    if (typeof child !== 'string' && child.name === 'sec') addAbstract(builder, child);
    else if (typeof child === 'string' || child.name !== 'title') addNodes(builder, [child]);
    else if (section.name === 'sec' && textContent(child).trim() !== '') builder.label(textContent(child).trim());
  }
}

function addBlocks(builder: TextBuilder, element: XmlElement): void {
  if (UNREAD.has(element.name)) return;
  const type = PASSAGE_TYPES.get(element.name);
  const blocks = type ? [] : childElements(element);
  if (type) builder.passage(type, () => addNodes(builder, withoutFloats(element.children, blocks)));
  for (const block of blocks) addBlocks(builder, block);
}

/** Moves the floats, at any depth, from `nodes` to `floats`. */
function withoutFloats(nodes: XmlNode[], floats: XmlElement[]): XmlNode[] {
  return nodes.map((node) => {
    if (typeof node === 'string') return node;
    if (!FLOATS.has(node.name)) return { ...node, children: withoutFloats(node.children, floats) };
    floats.push(node);
    return ' ';
  });
}
