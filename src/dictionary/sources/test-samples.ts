/** Small sources for tests, in the publishers' layouts. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { GeneRecord, NameKind } from '../gene-record.js';
import { packDictionary } from '../pack.js';

export class SampleFolder {
  readonly path: string = mkdtempSync(join(tmpdir(), 'genepin-test-'));

  write(name: string, contents: string | Uint8Array): string {
    writeFileSync(join(this.path, name), contents);
    return join(this.path, name);
  }

  remove(): void {
    rmSync(this.path, { recursive: true });
  }
}

export function tsv(...rows: string[][]): string {
  return rows.map((cells) => `${cells.join('\t')}\n`).join('');
}

export function geneInfoRow(geneId: string, symbol: string, cells: Record<string, string> = {}): string[] {
  const { taxon = '9606', synonyms = '-', band = '-', name = '-', type = 'protein-coding' } = cells;
  const { official = '-', other = '-', date = '20220101' } = cells;
  return [taxon, geneId, symbol, '-', synonyms, '-', '-', band, name, type, official, '-', 'O', other, date];
}

export const GENE_INFO = tsv(
  ['#tax_id', 'GeneID', 'Symbol', 'LocusTag', 'Synonyms'],
  geneInfoRow('7157', 'TP53', { synonyms: 'P53|LFS1', band: '17p13.1|17p13', name: 'tumor protein p53' }),
  geneInfoRow('4735', 'SEPT2', { synonyms: 'NEDD5', other: 'LOW QUALITY PROTEIN: ring, filament protein' }),
  geneInfoRow('4512', 'COX1', { official: 'MT-CO1', date: '20221106' }),
  geneInfoRow('900001', 'LOC900001', { type: 'biological-region' }),
  geneInfoRow('900002', 'NEWENTRY'),
  geneInfoRow('900003', 'COX1', { taxon: '63221' }),
);

export const HGNC = tsv(
  ['hgnc_id', 'symbol', 'name', 'locus_type', 'status', 'alias_symbol', 'prev_symbol', 'entrez_id', 'uniprot_ids'],
  ['HGNC:1', 'SEPTIN2', 'septin 2', 'gene with protein product', 'Approved', '"NEDD5|DIFF6"', '', '4735', 'Q00001'],
  ['HGNC:2', 'MIR21', 'microRNA 21', 'RNA, micro', 'Approved', '', 'MIRN21', '406991', ''],
  ['HGNC:3', 'NOID1', 'gene without an ID', 'unknown', 'Approved', '', '', '', ''],
  ['HGNC:4', 'GONE1', 'entry withdrawn', 'unknown', 'Entry Withdrawn', '', '', '900004', ''],
);

export function sampleGene(geneId: string, names: Partial<Record<NameKind, string[]>>, citations: number): GeneRecord {
  return {
    geneId,
    symbol: names.symbol?.[0] ?? '',
    type: 'protein-coding',
    band: '',
    names: Object.entries(names).flatMap(([kind, texts]) =>
      texts.map((text) => ({ text, kind: kind as NameKind, source: 'sample' })),
    ),
    statistics: { citations, coCited: [], contextWords: [] },
  };
}

export const REFERENCE_GENES = [
  sampleGene('7157', { symbol: ['TP53'], name: ['tumor protein p53'], alias: ['P53', 'BCC7'] }, 9000),
  sampleGene('1026', { symbol: ['CDKN1A'], name: ['cyclin dependent kinase inhibitor 1A'], alias: ['P21'] }, 1500),
];

export const REFERENCE = packDictionary({
  name: 'human',
  taxon: '9606',
  sources: [{ name: 'sample', file: 'sample' }],
  genes: REFERENCE_GENES,
  blocked: [],
});
