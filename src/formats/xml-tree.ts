import { createRequire } from 'node:module';
import { decodeHTMLStrict } from 'entities/decode';
import type * as FastXmlParser from 'fast-xml-parser';
import { InputError } from '../errors.js';
import { quoted } from './input.js';
import { LIMITS, TOO_DEEP } from './limits.js';

export interface XmlElement {
  /** Without a namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlNode[];
}

export type XmlNode = XmlElement | string;

type ParsedNode = Record<string, unknown>;

const ATTRIBUTES = ':@';
const CDATA = '#cdata';
const TEXT = '#text';
const SIMPLE_TAG = /<(\/?)(i|b|u|sub|sup)>/;

// Its CommonJS build is one file, and loads in a quarter of the time.
const { XMLParser, XMLValidator } = createRequire(import.meta.url)('fast-xml-parser') as typeof FastXmlParser;

// The parser expands no entity, so that none can read a file or grow without bound.
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  trimValues: false,
  parseTagValue: false,
  processEntities: false,
  ignorePiTags: true,
  cdataPropName: CDATA,
  maxNestedTags: LIMITS.nesting,
  jPath: false,
});

/** Resolves character references and the standard names, such as `&amp;` and `&beta;`. */
export function decodeReferences(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:#?[\w.-]{1,40};)?/g, (reference) => {
    const character = decodeHTMLStrict(reference);
    if (character !== reference) return character;
    if (reference === '&') throw new InputError('malformed XML: a bare & must be written &amp;');
    throw new InputError(`the entity ${quoted(reference)} is not a standard one, and no others are expanded`);
  });
}

/** Parses what stands between an element's tags. */
export function parseContent(xml: string): XmlNode[] {
  return parseSimpleContent(xml) ?? parseElement(`<text>${xml}</text>`).children;
}

/** The quick way, for text with at most plain italics and the like, as in nearly all abstracts. */
function parseSimpleContent(xml: string): XmlNode[] | undefined {
  if (!xml.includes('<')) return [decodeReferences(xml)];
  const pieces = xml.split(SIMPLE_TAG);
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  for (let index = 0; index < pieces.length; index += 3) {
    const [text, slash, name] = [pieces[index], pieces[index + 1], pieces[index + 2]];
    const parent = open[open.length - 1];
    if (text.includes('<')) return undefined;
    if (open.length > LIMITS.nesting) throw new InputError(TOO_DEEP);
    if (text !== '') parent.children.push(decodeReferences(text));
    if (slash === '/' && open.pop()?.name !== name) return undefined;
    if (slash === '') {
      const element = { name, attributes: {}, children: [] };
      parent.children.push(element);
      open.push(element);
    }
  }
  return open.length === 1 ? open[0].children : undefined;
}

export function parseElement(xml: string): XmlElement {
  let parsed: ParsedNode[];
  try {
    const verdict = XMLValidator.validate(xml);
    if (verdict !== true) throw new Error(verdict.err.msg);
    parsed = parser.parse(xml) as ParsedNode[];
  } catch (error) {
    const { message } = error as Error;
    if (/nested tags/i.test(message)) throw new InputError(TOO_DEEP);
    // The parser's positions count from the fragment, not the file.
    const cause = message
      .slice(0, 160)
      .replace(/ \(opened in line[^)]*\)/, '')
      .replace(/[\s\p{Cc}]+/gu, ' ');
    throw new InputError(`malformed XML: ${cause}`);
  }
  const element = parsed.map(toNode).find((node) => typeof node !== 'string');
  if (!element) throw new InputError('malformed XML: no element');
  return element;
}

function toNode(parsed: ParsedNode): XmlNode {
  const key = Object.keys(parsed).find((name) => name !== ATTRIBUTES) ?? TEXT;
  if (key === TEXT) return decodeReferences(String(parsed[TEXT] ?? ''));
  const children = parsed[key] as ParsedNode[];
  if (key === CDATA) return String(children[0]?.[TEXT] ?? '');
  const attributes = (parsed[ATTRIBUTES] ?? {}) as Record<string, string>;
  for (const name in attributes) attributes[name] = decodeReferences(attributes[name]);
  return { name: key.slice(key.indexOf(':') + 1), attributes, children: children.map(toNode) };
}

/** The child elements, or those of one name. */
export function childElements(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => typeof node !== 'string' && (!name || node.name === name),
  );
}

/** The first element along a path of names. */
export function descend(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, name): XmlElement | undefined => childElements(element, name)[0], parent);
}

export function textContent(node: XmlNode | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textContent).join('') ?? '');
}
