/** The dictionaries behind the published figures. */
import { mkdirSync, statSync } from 'node:fs';
import { BUNDLED_DICTIONARY } from '../src/bundled.js';
import { buildDictionary, saveDictionary } from '../src/dictionary/build.js';
import { cachePath, dataPath } from './data.js';

const SOURCES = {
  lexicon: ['corpora/bc2gn/entrezGeneLexicon.list'],
  mouse: ['genes/Mus_musculus.gene_info.gz'],
  merged: [
    'genes/Homo_sapiens.gene_info.2022-11.gz',
    'genes/hgnc_complete_set.txt.gz',
    'genes/uniprot_swissprot_human.2021.tsv',
  ],
};

export type EvaluationDictionary = 'bundled' | keyof typeof SOURCES;

/** The dictionary's path. It is built when it is missing or older than the bundled one, whose statistics it copies. */
export async function evaluationDictionary(name: EvaluationDictionary): Promise<string> {
  if (name === 'bundled') return BUNDLED_DICTIONARY;
  const path = cachePath(`${name}.dict`);
  if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < statSync(BUNDLED_DICTIONARY).mtimeMs) {
    mkdirSync(cachePath(), { recursive: true });
    await saveDictionary(path, await buildDictionary(SOURCES[name].map((file) => dataPath(file))));
  }
  return path;
}
