import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { constants, gunzipSync } from 'node:zlib';
import { InputError } from '../../errors.js';
import { readShared } from '../../formats/container.js';
import { Dictionary } from '../dictionary.js';
import type { DictionaryContents } from '../gene-record.js';
import { readGeneInfo } from './gene-info.js';
import { type HgncSource, readHgnc } from './hgnc.js';
import { type Lexicon, readLexicon } from './lexicon.js';
import { type NameTable, readNameTable } from './name-table.js';
import { type GeneSource, readSourceTable } from './source.js';
import { readUniProt, type UniProtSource } from './uniprot.js';

export interface Sources {
  dictionaries: DictionaryContents[];
  geneInfo: GeneSource[];
  hgnc: HgncSource[];
  uniprot: UniProtSource[];
  nameTables: NameTable[];
  lexicons: Lexicon[];
}

/** Looks only at the start of a file, and not at all into a pipe, which cannot be read twice. */
async function isGenepinFile(path: string): Promise<boolean> {
  try {
    if (!statSync(path).isFile()) return false;
    const stored = await buffer(createReadStream(path, { end: 1023 }));
    const start = stored[0] === 0x1f ? gunzipSync(stored, { finishFlush: constants.Z_SYNC_FLUSH }) : stored;
    return start.toString('latin1').startsWith('GENEPIN');
  } catch {
    // Reading it as a table reports the cause.
    return false;
  }
}

/** Tells each file's kind from its content. Files of one kind come in order of their names. */
export async function readSources(paths: readonly string[]): Promise<Sources> {
  const sources: Sources = { dictionaries: [], geneInfo: [], hgnc: [], uniprot: [], nameTables: [], lexicons: [] };
  const sortKey = (path: string): string => `${basename(path)}\0${path}`;
  for (const path of [...new Set(paths)].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1))) {
    if (await isGenepinFile(path)) {
      sources.dictionaries.push(Dictionary.open(readShared(path), path).contents());
      continue;
    }
    const table = await readSourceTable(path);
    const take = <Source extends object>(list: Source[], source: Source | undefined): boolean => {
      if (!source) return false;
      if ((source as Partial<GeneSource>).genes?.length === 0) throw new InputError(`${path}: lists no genes`);
      list.push(source);
      return true;
    };
    // The formats that are easiest to mistake for another come last.
    const recognized =
      take(sources.geneInfo, readGeneInfo(table)) ||
      take(sources.hgnc, readHgnc(table)) ||
      take(sources.uniprot, readUniProt(table)) ||
      take(sources.nameTables, readNameTable(table)) ||
      take(sources.lexicons, readLexicon(table));
    if (!recognized) {
      throw new InputError(
        `${path}: not a dictionary source (gene_info, the HGNC complete set, a UniProt table, a BioCreative lexicon, ` +
          'a genepin dictionary, or a table with the columns "name" and "gene_id")',
      );
    }
  }
  return sources;
}
