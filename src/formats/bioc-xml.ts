import { readBioc, type BiocAnnotation, type BiocDocument, type BiocPassage, type Infons } from './bioc.js';
import type { Input } from './input.js';
import type { Entry } from './reader.js';
import { splitXml, type XmlRecord } from './xml-split.js';
import { childElements, descend, parseElement, textContent, type XmlElement } from './xml-tree.js';

export function read(input: Input, warn: (message: string) => void): AsyncGenerator<Entry> {
  return readBioc(input, splitXml(input, ['document']), toDocument, warn);
}

function toDocument(record: XmlRecord): BiocDocument {
  const element = parseElement(record.bytes.toString());
  return {
    id: textContent(descend(element, 'id')),
    infons: infonsOf(element),
    passages: childElements(element, 'passage').map(toPassage),
  };
}

function toPassage(element: XmlElement): BiocPassage {
  return {
    infons: infonsOf(element),
    offset: Number(textContent(descend(element, 'offset'))),
    text: textContent(descend(element, 'text')),
    sentences: childElements(element, 'sentence').map(toPassage),
    annotations: childElements(element, 'annotation').map(toAnnotation),
  };
}

function toAnnotation(element: XmlElement): BiocAnnotation {
  return {
    id: element.attributes.id ?? '',
    infons: infonsOf(element),
    text: textContent(descend(element, 'text')),
    locations: childElements(element, 'location').map(({ attributes }) => ({
      offset: Number(attributes.offset),
      length: Number(attributes.length),
    })),
  };
}

function infonsOf(element: XmlElement): Infons {
  return Object.fromEntries(
    childElements(element, 'infon').map((infon) => [infon.attributes.key ?? '', textContent(infon)]),
  );
}
