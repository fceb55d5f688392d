import { extname } from 'node:path';
import { UsageError } from '../errors.js';
import type { Document } from './document.js';
import { mapOffsets, toCodePoints } from './offsets.js';
import { geneSpans, reportedGenes } from './reported.js';
import type { Mention, Result } from './result.js';
import { oneLine, tsvRow } from './tsv.js';
import { BIOC_JSON, BIOC_XML } from './write-bioc.js';
import { BARE, type Writer } from './writer.js';

export type { Writer } from './writer.js';

export const OUTPUT_FORMATS = ['table', 'jsonl', 'tsv', 'genelist', 'pubtator', 'bioc-xml', 'bioc-json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The extension that a file of each format gets. */
export const OUTPUT_EXTENSIONS: Record<OutputFormat, string> = {
  table: '.txt',
  jsonl: '.jsonl',
  tsv: '.tsv',
  genelist: '.genelist',
  pubtator: '.pubtator',
  'bioc-xml': '.xml',
  'bioc-json': '.json',
};

const TABLE_NAMES_WIDTH = 44;

const WRITERS: Record<OutputFormat, Writer> = {
  table: {
    ...BARE,
    header: tableRow('ID', 'Gene ID', 'Symbol', 'Confidence', 'Written as'),
    record: (_document, result) => tableRows(result),
    deletion: ({ id }) => tableRow(id, '(deleted)'),
  },
  jsonl: {
    ...BARE,
    record: (document, result) => `${JSON.stringify(inCodePoints(document, result))}\n`,
    deletion: ({ id, pmid }) => `${JSON.stringify({ id, pmid, deleted: true })}\n`,
  },
  tsv: {
    ...BARE,
    header: 'id\tgene_id\tsymbol\tconfidence\tmentions\ttexts\n',
    record: (_document, result) =>
      reportedGenes(result)
        .map(({ gene, mentions }) =>
          tsvRow([
            result.id,
            gene.geneId,
            gene.symbol,
            gene.confidence,
            mentions.length,
            distinctTexts(mentions).join('|'),
          ]),
        )
        .join(''),
  },
  genelist: {
    ...BARE,
    record: (_document, result) =>
      reportedGenes(result)
        .map(({ gene, mentions }) => tsvRow([result.id, gene.geneId, mentions[0]?.text ?? gene.symbol]))
        .join(''),
  },
  pubtator: { ...BARE, record: pubtatorRecord },
  'bioc-xml': BIOC_XML,
  'bioc-json': BIOC_JSON,
};

export function createWriter(format: OutputFormat): Writer {
  if (!OUTPUT_FORMATS.includes(format)) {
    throw new UsageError(`"${format}" is no output format; choose from ${OUTPUT_FORMATS.join(', ')}`);
  }
  return WRITERS[format];
}

/** The format that a file's name asks for, if any. A final `.gz` is passed over. */
export function formatForPath(path: string): OutputFormat | undefined {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ''));
  if (extension === '.ndjson') return 'jsonl';
  return OUTPUT_FORMATS.find((format) => extension === OUTPUT_EXTENSIONS[format] || extension === `.${format}`);
}

/** A result as files hold it. */
export function inCodePoints(document: Pick<Document, 'text'>, result: Result): Result {
  if (!/[\uD800-\uDBFF]/.test(document.text)) return result;
  return { ...result, mentions: mapOffsets(result.mentions, toCodePoints(document.text)) };
}

function distinctTexts(mentions: Mention[]): string[] {
  return [...new Set(mentions.map(({ text }) => text))];
}

function tableRows(result: Result): string {
  const rows = reportedGenes(result).map(({ gene, mentions }) => {
    const names = [...distinctTexts(mentions).join(', ')];
    const shown = names.length > TABLE_NAMES_WIDTH ? [...names.slice(0, TABLE_NAMES_WIDTH - 1), '…'] : names;
    return tableRow(result.id, gene.geneId, gene.symbol, gene.confidence.toFixed(2), shown.join(''));
  });
  return rows.join('') || tableRow(result.id, '(no genes)');
}

function tableRow(id: string, geneId: string, symbol = '', confidence = '', names = ''): string {
  const cells = [id.padEnd(10), geneId.padEnd(10), symbol.padEnd(12), confidence.padStart(10), names];
  return `${oneLine(cells.join('  ')).trimEnd()}\n`;
}

function pubtatorRecord(document: Document, result: Result): string {
  const id = oneLine(result.id).replaceAll('|', '_');
  const text = oneLine(document.text);
  const codePoints = toCodePoints(text);
  const split = titleEnd(document);
  const annotations = geneSpans(result).map(
    ({ start, end, geneIds }) =>
      `${[id, codePoints(start), codePoints(end), text.slice(start, end), 'Gene', geneIds.join(';')].join('\t')}\n`,
  );
  return `${id}|t|${text.slice(0, split)}\n${id}|a|${text.slice(split + 1)}\n${annotations.join('')}\n`;
}

/** The space that PubTator implies between title and abstract. A text without one is all title, to keep its offsets. */
function titleEnd({ text, passages }: Document): number {
  const end = passages?.[0]?.type === 'title' ? passages[0].end : 0;
  return text[end] === ' ' ? end : text.length;
}
