import { pubmedArticle, pubmedSet } from '../formats/test-support.js';

/** PubMed XML whose PMIDs count up from `first`. A thousand records are enough to start workers. */
export function abstracts(count: number, first: number = 1): string {
  const genes = ['TP53', 'BRCA1', 'EGFR', 'STAT3', 'PTEN', 'KRAS', 'IL-6'];
  const filler = ' The patients were followed for several years, and most of them remained well.'.repeat(12);
  return pubmedSet(
    ...Array.from({ length: count }, (_, i) =>
      pubmedArticle(
        first + i,
        `<ArticleTitle>Mutations of the human ${genes[i % genes.length]} gene in ${i * i} patients.</ArticleTitle>` +
          `<Abstract><AbstractText>${filler}</AbstractText></Abstract>`,
      ),
    ),
  );
}
