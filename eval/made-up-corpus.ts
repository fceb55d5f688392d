const GENES = ['TP53', 'BRCA1', 'EGFR', 'KRAS', 'PTEN', 'STAT3', 'MYC', 'BRAF', 'CDKN2A', 'VEGFA', 'NOTCH1'];

/** Abstracts of the usual length as JSONL, with PMIDs from 90000001, for checks that need no corpus. */
export function madeUpCorpus(size: number): string {
  return Array.from({ length: size }, (_, i) => {
    const [first, second] = [GENES[i % GENES.length], GENES[(i * i) % 7]];
    const finding =
      `In ${20 + (i % 300)} patients, the human ${first} gene was mutated more often than ${second}. ` +
      'Tumours were graded by two pathologists, and survival was followed for five years after surgery. ';
    const record = {
      pmid: String(90_000_001 + i),
      title: `Human ${first} in cohort ${i + 1}.`,
      abstract: finding.repeat(7),
    };
    return `${JSON.stringify(record)}\n`;
  }).join('');
}
