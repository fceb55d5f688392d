import { InputError } from '../errors.js';
import { HEADER_ROWS, isDocumentHeader } from './columns.js';
import { quoted, type Input } from './input.js';

export const INPUT_FORMATS = [
  'pubmed-xml',
  'medline',
  'ris',
  'pubtator',
  'bioc-xml',
  'bioc-json',
  'jats',
  'jsonl',
  'csv',
  'tsv',
  'bc2gm',
  'text',
] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

const SAVE_FROM_PUBMED =
  'in PubMed choose Save and the format "PubMed", or fetch XML with efetch (db=pubmed, retmode=xml)';

const XML_ROOTS: [root: RegExp, format: InputFormat][] = [
  [/^(?:Pubmed(?:Book)?Article(?:Set)?|MedlineCitation(?:Set)?)$/, 'pubmed-xml'],
  [/^(?:collection|document)$/, 'bioc-xml'],
  [/^(?:article|pmc-articleset|OAI-PMH)$/, 'jats'],
];

const SIGNATURES: [signature: RegExp, format: InputFormat][] = [
  [/^[^|\t\r\n]{1,255}\|t\|/im, 'pubtator'],
  [/^PMID- /m, 'medline'],
  [/^TY {1,2}- /m, 'ris'],
  [/^(?:P\d{8}[AT]\d{4}|BC2GM\d+) /, 'bc2gm'],
];

/** Text that is not prose, and would give nonsense if it were tagged as one document. */
const NEAR_MISSES: [signature: RegExp, what: string][] = [
  [/^Pubmed-entry ::=/, "a PubMed record in NCBI's ASN.1 notation"],
  [/^@\w+ ?\{[^\n]*,/m, 'a BibTeX file'],
  [/^%0 \w/, 'an EndNote export'],
  [/^FN [^\n]*\nVR \d/, 'a Web of Science export'],
  [
    /^1[.:] [^]*\sPMID: \d+/,
    "PubMed's display text (Abstract or Summary), which runs authors, addresses and abstracts together",
  ],
  [/^(?:pmids?\s+)?(?:pmid: ?)?\d+(?:[\s,;]+(?:pmid: ?)?\d+)*[\s,;]*$/i, 'a list of PMIDs without their abstracts'],
];

/** The name of the first element, if the text starts as XML or HTML does. */
export function rootElement(head: string): string | undefined {
  if (!/^\s*<[A-Za-z?!]/.test(head)) return undefined;
  const withoutProlog = head.replace(/<!--[^]*?(?:-->|$)|<!DOCTYPE[^>[]*(?:\[[^]*?(?:\]\s*>|$))?/gi, '');
  return /<([A-Za-z_][\w:.-]{0,50})(?:[\s/>]|$)/.exec(withoutProlog)?.[1];
}

/** The format of a file that declares one by its markup or its tags. Tables and prose do not. */
export function declaredFormat({ name, head }: Input): InputFormat | undefined {
  const start = head.trimStart();
  if (/^<[A-Za-z?!]/.test(start) && !/^<(?:i|b|em|sup)>/.test(start)) return xmlFormat(name, start);
  if (/^(?:\[\s*)?\{\s*["}]/.test(start))
    return /"(?:passages|documents|PubTator3)"\s*:\s*\[|"bioctype"/.test(start) ? 'bioc-json' : 'jsonl';
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** Tells the format by content, or says what the file is and what to do. */
export function detectFormat(input: Input): InputFormat {
  const declared = declaredFormat(input);
  if (declared) return declared;
  const start = input.head.trim();
  const lines = start.split(/[\r\n]+/, HEADER_ROWS);
  if (lines.some((line) => isDocumentHeader(line.split(/[\t,;]/)))) return 'csv';
  const what = NEAR_MISSES.find(([signature]) => signature.test(start))?.[1];
  if (what) throw new InputError(`${input.name}: is ${what}; ${SAVE_FROM_PUBMED}`);
  // A file whose first record is damaged is still JSONL.
  if (lines.some((line) => /^\{\s*".*\}\s*$/.test(line))) return 'jsonl';
  const isTable =
    /\.[ct]sv(?:\.gz)?$/i.test(input.name) || (lines.length > 1 && lines.every((line) => /^\S+\t\S/.test(line)));
  return isTable ? 'csv' : 'text';
}

function xmlFormat(name: string, head: string): InputFormat {
  const root = rootElement(head);
  if (!root) throw new InputError(`${name}: starts as XML but has no element; download or copy the file again`);
  const format = XML_ROOTS.find(([pattern]) => pattern.test(root))?.[1];
  if (format) return format;
  throw new InputError(`${name}: is ${describeMarkup(root, head)}; ${SAVE_FROM_PUBMED}`);
}

function describeMarkup(root: string, head: string): string {
  if (/^(?:html|head|body|pre|div|p)$/i.test(root)) {
    if (head.includes('&lt;PubmedArticle')) return 'a saved web page (HTML) that shows PubMed XML, not the XML itself';
    return head.includes('Pubmed-entry ::=') ? 'a web page (HTML) that shows a record in ASN.1' : 'a web page (HTML)';
  }
  const error = /<ERROR>([^<]*)/.exec(head)?.[1];
  if (error !== undefined) return `an error reply from NCBI's E-utilities (${quoted(error.trim())}), with no records`;
  if (/^e[A-Z]\w+Result$/.test(root)) return `an E-utilities reply (<${root}>) that has no abstracts`;
  return `XML with the root <${root}>, not PubMed XML, BioC or JATS`;
}
