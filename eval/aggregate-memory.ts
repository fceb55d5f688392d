// Peak memory of `aggregate` on generated results, which are streamed and never stored.
// Usage: tsx eval/aggregate-memory.ts [PMIDS]
import { aggregate } from '../src/evidence/aggregate.js';
import { fitCorpusEvidence } from '../src/evidence/corpus-evidence.js';
import type { Deletion } from '../src/formats/document.js';
import { type Result, RESULT_SCHEMA } from '../src/formats/result.js';
import { seededRandom } from '../src/learn/random.js';

const LIMIT_MB = 1000;
const GENES = 40_000;
const SPELLINGS = 200;
const REVISED_EVERY = 20;
const DELETED_EVERY = 1000;

const random = seededRandom(1);
const geneIds = Array.from({ length: GENES }, (_, gene) => String(gene + 1));

/** Small numbers are the commonest, as a few genes and spellings fill most of PubMed. */
function skewed(count: number): number {
  return Math.floor(count * random() ** 3);
}

/** Half of the abstracts have no candidate gene, and the others one to five. */
function generateResult(pmid: string): Result {
  const result: Result = {
    id: pmid,
    pmid,
    version: 1,
    schema: RESULT_SCHEMA,
    model: 'generated@000000',
    dictionary: 'generated@000000',
    genes: [],
    rejectedGenes: [],
    mentions: [],
  };
  for (let left = Math.floor(random() * 10) - 4; left > 0; left--) {
    const geneId = geneIds[skewed(GENES)];
    const confidence = Math.round(random() * 1e4) / 1e4;
    const accepted = confidence >= 0.5;
    const symbol = `G${geneId}`;
    const text = `${symbol}-${skewed(SPELLINGS)}`;
    (accepted ? result.genes : result.rejectedGenes).push({ geneId, symbol, confidence });
    result.mentions.push({ start: 0, end: text.length, text, geneId, confidence, accepted });
  }
  return result;
}

/** A baseline, then updates that revise and delete some of it. */
function* generateRecords(pmids: number): Generator<Result | Deletion> {
  for (let pmid = 1; pmid <= pmids; pmid++) yield generateResult(String(pmid));
  for (let pmid = REVISED_EVERY; pmid <= pmids; pmid += REVISED_EVERY) {
    const id = String(pmid);
    yield pmid % DELETED_EVERY === 0 ? { id, pmid: id, deleted: true } : generateResult(id);
  }
}

const pmids = Number(process.argv[2] ?? 40e6);
if (!Number.isInteger(pmids) || pmids < 1) throw new Error(`"${process.argv[2]}" is no number of PMIDs`);
const heldOut = geneIds.slice(0, 10_000).map((geneId) => {
  const confidence = random();
  return { geneId, confidence, accepted: confidence >= 0.5, positive: random() < confidence };
});

const { records, abstracts, genes } = await aggregate(generateRecords(pmids), fitCorpusEvidence(heldOut));
const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
const peakMb = Math.round((maxRSS * 1024) / 1e6);
const expected = pmids - Math.floor(pmids / DELETED_EVERY);
console.log(`${records} records, ${abstracts} current abstracts (expected ${expected}), ${genes.length} genes`);
console.log(
  `peak memory ${peakMb} MB (limit ${LIMIT_MB}), ${((userCPUTime + systemCPUTime) / 1e6).toFixed(0)} s of CPU`,
);
if (peakMb >= LIMIT_MB || abstracts !== expected) process.exitCode = 1;
