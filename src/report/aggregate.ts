import { html } from 'hono/html';
import type { Aggregation, CorpusGene } from '../evidence/aggregate.js';
import { type BarChart, GREY } from './chart.js';
import { charts, type Column, documentLink, figures, geneLink, reportPage, table } from './layout.js';
import { count, probability, signed, writtenAs } from './wording.js';

const CHARTED_GENES = 20;

function topGenesChart(genes: CorpusGene[]): BarChart {
  const top = genes.slice(0, CHARTED_GENES);
  return {
    kind: 'bar',
    title: 'The top of the ranking',
    x: { title: 'Abstracts' },
    labels: top.map(({ symbol }) => symbol),
    series: [
      { name: 'Accepted', colour: 0, values: top.map((gene) => gene.acceptedAbstracts) },
      { name: 'Rejected', colour: GREY, values: top.map((gene) => gene.abstracts - gene.acceptedAbstracts) },
    ],
  };
}

/** The ranked genes of a corpus, with the evidence for each. */
export function aggregateReport({ genes, abstracts, method, model, dictionaries }: Aggregation): string {
  type Row = CorpusGene & { rank: number };
  const strength: Column<Row>[] = genes.some(({ logOdds }) => logOdds === null)
    ? [{ title: 'Score', numeric: true, cell: (gene) => Number(gene.confidence.toPrecision(4)) }]
    : [
        { title: 'Confidence', numeric: true, cell: (gene) => probability(gene.confidence) },
        { title: 'Log-odds', numeric: true, cell: (gene) => signed(gene.logOdds ?? 0) },
      ];
  const columns: Column<Row>[] = [
    { title: 'Rank', numeric: true, cell: (gene) => gene.rank },
    { title: 'Gene', cell: (gene) => geneLink(gene.geneId, gene.symbol) },
    { title: 'Gene ID', cell: (gene) => gene.geneId },
    ...strength,
    {
      title: 'Accepted in',
      numeric: true,
      cell: (gene) => `${count(gene.acceptedAbstracts)} of ${count(gene.abstracts)}`,
    },
    { title: 'Written as', cell: writtenAs },
    { title: 'Best abstracts', cell: (gene) => gene.bestAbstracts.map(({ id }) => html`${documentLink(id)} `) },
  ];
  const made =
    model === null ? '' : `, from results of the model ${model} and the dictionary ${dictionaries.join(', ')}`;
  return reportPage('Genes of the corpus', `Ranked by ${method}${made}.`, [
    figures([
      ['Abstracts', count(abstracts)],
      ['Genes ranked', count(genes.length)],
      ['Accepted in some abstract', count(genes.filter((gene) => gene.acceptedAbstracts > 0).length)],
    ]),
    charts(genes.length > 0 ? [topGenesChart(genes)] : []),
    table(
      'Ranked genes',
      columns,
      genes.map((gene, i) => ({ ...gene, rank: i + 1 })),
    ),
  ]);
}
