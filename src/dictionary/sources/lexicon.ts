/** The BioCreative II lexicon: on each line a gene ID and its names, in no order and without their kinds. */
import { InputError } from '../../errors.js';
import { HEADER_ROWS, isDocumentHeader } from '../../formats/columns.js';
import type { DictionarySource, GeneRecord, NameKind } from '../gene-record.js';
import { checkedGeneId, checkedName, describeSource, looksNumeric, placeOf, type SourceTable } from './source.js';

const SOURCE = 'lexicon';
/** What the lexicon lists beside real symbols: database entries, and the names of cDNA clones. */
const IDENTIFIER = /^HGNC:|_HUMAN$|^(DKFZ|FLJ|MGC|KIAA|LOC|PRO)\w*\d{3}/;
const SYMBOL_SHAPE = /^[A-Z][A-Z\d]+(orf\d+|-[A-Z\d]+)?$/;

export interface Lexicon {
  source: DictionarySource;
  entries: { geneId: string; texts: string[] }[];
}

export function readLexicon(table: SourceTable): Lexicon | undefined {
  const first = table.rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => looksNumeric(cells[0]));
  // A second number marks some other table of IDs, such as a gold list or gene2pubmed.
  if (first < 0 || /^\d*$/.test(table.rows[first].cells[1] ?? '')) return undefined;
  if (first > 0 && isDocumentHeader(table.rows[first - 1].cells)) return undefined;
  const entries = table.rows.slice(first).map((row) => {
    const place = placeOf(table, row);
    const geneId = checkedGeneId(row.cells[0], place);
    // The lexicon has stray quotes, and two on one line make a single cell of the names between them.
    const texts = row.cells
      .slice(1)
      .flatMap((cell) => cell.split('\t'))
      .filter((text) => checkedName(text, place) !== '');
    if (texts.length === 0) throw new InputError(`${place}: gene ${geneId} has no name`);
    return { geneId, texts };
  });
  return { source: describeSource(SOURCE, table.path), entries };
}

function guessSymbol(texts: string[]): string {
  const demerits = (text: string): number =>
    Number(IDENTIFIER.test(text)) + 2 * Number(!SYMBOL_SHAPE.test(text)) + 4 * Number(text.includes(' '));
  return texts.toSorted((a, b) => demerits(a) - demerits(b))[0];
}

/** The names stay exactly as listed. The `known` genes only lend their symbols, types, bands and the kinds of names. */
export function lexiconGenes({ entries }: Lexicon, known: ReadonlyMap<string, GeneRecord>): GeneRecord[] {
  return entries.map(({ geneId, texts }) => {
    const { symbol = guessSymbol(texts), type = '', band = '', names = [] } = known.get(geneId) ?? {};
    const kindOf = (text: string): NameKind => {
      if (text === symbol) return 'symbol';
      return names.find((name) => name.text === text)?.kind ?? (/\s/.test(text) ? 'other-name' : 'alias');
    };
    return { geneId, symbol, type, band, names: texts.map((text) => ({ text, kind: kindOf(text), source: SOURCE })) };
  });
}
