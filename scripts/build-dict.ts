/**
 * Rebuilds dict/human.dict from Debian's packages of org.Hs.eg.db and GO.db.
 *
 *     tsx scripts/build-dict.ts [FOLDER…]
 *
 * A package is downloaded and unpacked into .cache/ unless one of the folders holds it, as `dpkg -x` leaves it.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sqlite from 'node-sqlite3-wasm';
import { BUNDLED_DICTIONARY } from '../src/bundled.js';
import { cachePath, dataPath, evaluationPmids } from '../eval/data.js';
import { HUMAN_TAXON } from '../src/dictionary/dictionary.js';
import type { GeneName, GeneRecord, NameKind } from '../src/dictionary/gene-record.js';
import { distinctNames } from '../src/dictionary/merge.js';
import { packDictionary } from '../src/dictionary/pack.js';
import { countCitations, findCoCited, findContextWords } from './build-dict-statistics.js';

const SOURCE = 'org.Hs.eg.db';
const MAX_BYTES = 15e6;
const TRAINING_CORPORA = [
  'gnormplus/GNormPlus_Train.PubTator',
  'nlm-gene/NLMgene_Train.PubTator',
  'biored/Train.PubTator',
  'biored/Dev.PubTator',
];

function findDatabase(rPackage: string, file: string): string {
  const debianPackage = `r-bioc-${rPackage.toLowerCase()}`;
  const cache = cachePath('debian', debianPackage);
  const inFolder = (folder: string): string => join(folder, 'usr/lib/R/site-library', rPackage, 'extdata', file);
  const found = [...process.argv.slice(2), cache].map(inFolder).find(existsSync);
  if (found) return found;
  mkdirSync(cache, { recursive: true });
  execFileSync('apt-get', ['download', debianPackage], { cwd: cache, stdio: 'inherit' });
  const archive = readdirSync(cache).find((name) => name.endsWith('.deb')) as string;
  execFileSync('dpkg', ['-x', archive, '.'], { cwd: cache, stdio: 'inherit' });
  return inFolder(cache);
}

/** The links of a labelled abstract give its answer away, in cross-validation as much as in a test. */
function labelledPmids(): Set<string> {
  const training = TRAINING_CORPORA.flatMap(
    (file) => readFileSync(dataPath('corpora', file), 'utf8').match(/^\d+(?=\|t\|)/gm) ?? [],
  );
  return new Set([...evaluationPmids(), ...training]);
}

const database = new sqlite.Database(findDatabase(SOURCE, 'org.Hs.eg.sqlite'), { readOnly: true });
database.run('ATTACH ? AS ontology', [findDatabase('GO.db', 'GO.sqlite')]);
database.exec(`
  PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -200000;
  CREATE TEMP TABLE kept AS
    SELECT _id, gene_id, symbol, gene_name, gene_type
    FROM genes JOIN gene_info USING (_id) JOIN genetype USING (_id)
    WHERE gene_type != 'biological-region' AND symbol != 'NEWENTRY'`);

function rows(query: string): Record<string, string>[] {
  return database.all(query) as Record<string, string>[];
}

function pairs(query: string): Map<string, string> {
  return new Map(rows(query).map(({ key, value }) => [key, value]));
}

const labelled = labelledPmids();
const papers = rows(`
  SELECT pubmed_id, group_concat(DISTINCT gene_id) AS genes FROM pubmed JOIN kept USING (_id) GROUP BY pubmed_id`)
  .filter((paper) => !labelled.has(paper.pubmed_id))
  .map((paper) => paper.genes.split(','));
const citations = countCitations(papers);
const coCited = findCoCited(papers);
// The evidence code ND marks a placeholder for a gene of which nothing is known.
const contextWords = findContextWords(
  pairs(`
    SELECT gene_id AS key, group_concat(term, ' ') AS value
    FROM (SELECT DISTINCT _id, go_id FROM go WHERE evidence != 'ND')
    JOIN kept USING (_id) JOIN ontology.go_term USING (go_id) GROUP BY gene_id`),
);
const aliases = pairs(`
  SELECT gene_id AS key, group_concat(alias_symbol, '|' ORDER BY alias_symbol) AS value
  FROM alias JOIN kept USING (_id) GROUP BY gene_id`);
// NCBI's descriptive names are not in the package. For enzymes, receptors and transporters GO has many of them, as
// the names of functions that no more than three genes have: "valyl-tRNA synthetase activity".
const functions = pairs(`
  WITH specific AS (SELECT go_id FROM go_mf_all GROUP BY go_id HAVING count(DISTINCT _id) <= 3),
    terms AS (
      SELECT go_id, term FROM ontology.go_term
      UNION SELECT go_id, synonym FROM ontology.go_synonym JOIN ontology.go_term USING (_id))
  SELECT gene_id AS key, group_concat(replace(term, ' activity', ''), '|' ORDER BY term) AS value
  FROM (SELECT DISTINCT _id, go_id FROM go_mf) JOIN specific USING (go_id) JOIN terms USING (go_id) JOIN kept USING (_id)
  WHERE term LIKE '% activity' AND length(term) <= 60 AND term NOT LIKE '%:%' GROUP BY gene_id`);
const bands = pairs(`
  SELECT gene_id AS key, cytogenetic_location AS value, min(cytogenetic_locations.rowid)
  FROM cytogenetic_locations JOIN kept USING (_id) GROUP BY gene_id`);

const named = (kind: NameKind, text: string): GeneName => ({ text, kind, source: SOURCE });
const genes = rows('SELECT * FROM kept').map(({ gene_id: geneId, symbol, gene_name, gene_type }): GeneRecord => ({
  geneId,
  symbol,
  type: gene_type,
  band: (bands.get(geneId) ?? '').replace(/^-$|\|.*/, ''),
  names: distinctNames([
    named('symbol', symbol),
    named('name', gene_name),
    ...(aliases.get(geneId) ?? '').split('|').map((alias) => named('alias', alias)),
    ...(functions.get(geneId)?.split('|') ?? []).map((text): GeneName => ({ text, kind: 'function', source: 'GO.db' })),
  ]).filter(({ text }) => text !== '-'),
  statistics: {
    citations: citations.get(geneId) ?? 0,
    coCited: coCited.get(geneId) ?? [],
    contextWords: contextWords.get(geneId) ?? [],
  },
}));

const metadata = pairs('SELECT name AS key, value FROM main.metadata');
database.close();
// The package writes its dates as 2022-Sep12.
const geneDate = new Date(`${metadata.get('EGSOURCEDATE')?.replace(/-(\D+)/, ' $1 ')} UTC`).toISOString().slice(0, 10);
const packed = packDictionary({
  name: 'human',
  taxon: HUMAN_TAXON,
  sources: [
    { name: SOURCE, file: 'org.Hs.eg.sqlite', date: geneDate, terms: 'Artistic-2.0, Marc Carlson; data of NCBI Gene' },
    {
      name: 'GO.db',
      file: 'GO.sqlite',
      date: metadata.get('GOSOURCEDATE'),
      terms: 'Artistic-2.0, Marc Carlson; data of the Gene Ontology Consortium, CC BY 4.0',
    },
  ],
  genes,
  blocked: [],
});
const bytes = gzipSync(packed, { level: 9 });
if (bytes.length > MAX_BYTES) throw new Error(`The dictionary has ${bytes.length} bytes; the limit is ${MAX_BYTES}.`);
writeFileSync(BUNDLED_DICTIONARY, bytes);
console.log(`${BUNDLED_DICTIONARY}: ${genes.length} genes, ${papers.length} papers, ${bytes.length} bytes`);
