import type { TextBuilder } from './text-builder.js';
import { childElements, type XmlElement, type XmlNode } from './xml-tree.js';

/** Elements whose text would otherwise be glued to its neighbours'. */
const SET_APART = new Set(
  `p br break div sec title label caption list list-item item li def term td th tr fn DispFormula disp-formula
   mspace mtr mtd matrixrow cn ci sep`.split(/\s+/),
);

/** Second renderings of a formula, and identifiers that are no part of the text. */
const UNREAD = new Set(['annotation', 'annotation-xml', 'tex-math', 'object-id']);

/** Adds running text, with its inline markup and MathML. */
export function addNodes(builder: TextBuilder, nodes: XmlNode[], inMath = false): void {
  for (const node of nodes) {
    if (typeof node === 'string') builder.add(inMath ? node.trim() : node);
    else if (!UNREAD.has(node.name)) addElement(builder, node, inMath);
  }
}

function addElement(builder: TextBuilder, element: XmlElement, inMath: boolean): void {
  const { name, attributes, children } = element;
  const addJoined = (parts: XmlNode[], separator: string): void =>
    addNodes(
      builder,
      parts.flatMap((part, index) => (index > 0 ? [separator, part] : [part])),
      true,
    );

  // A citation's number must not become part of the name before it.
  const setApart = SET_APART.has(name) || isRaisedCitation(element);
  if (setApart) builder.separate();
  if (name === 'sup') builder.superscript(() => addNodes(builder, children));
  else if (name === 'math') for (const child of children) addNodes(builder, [child], typeof child !== 'string');
  else if (name === 'mfrac') addJoined(childElements(element), '/');
  else if (name === 'mfenced') {
    builder.add(attributes.open ?? '(');
    addJoined(childElements(element), (attributes.separators ?? ',').slice(0, 1));
    builder.add(attributes.close ?? ')');
  } else if (name === 'msup' || name === 'msubsup') {
    const parts = childElements(element);
    addNodes(builder, parts.slice(0, -1), true);
    builder.superscript(() => addNodes(builder, parts.slice(-1), true));
  } else addNodes(builder, children, inMath && name !== 'mtext');
  if (setApart) builder.separate();
}

function isRaisedCitation(element: XmlElement): boolean {
  if (element.name === 'sup') return childElements(element, 'xref').length > 0;
  return element.name === 'xref' && childElements(element, 'sup').length > 0;
}
