import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count, counted, signed, writtenAs } from '../../report/wording.js';
import { aggregate } from './api.js';
import { type Corpus, resultsFile } from './corpus.js';
import { Confidence, Filter, GeneLink, Table, useFetched, usePaging, Waiting } from './parts.js';

interface RankingProps {
  corpus: Corpus;
  threshold?: number;
  /** Shows the abstracts of a gene. */
  onOpen(symbol: string): void;
}

const PAGE_SIZE = 50;
/** Lets the slider come to rest. */
const PAUSE_MILLISECONDS = 150;
const COLUMNS = ['Rank', 'Gene', 'Confidence', 'Log-odds', 'Accepted in', 'Written as'];

export function Ranking({ corpus, threshold, onOpen }: RankingProps): JSX.Element {
  const { value, error } = useFetched(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
      signal.throwIfAborted();
      return aggregate(resultsFile(corpus, 'jsonl', threshold), signal);
    },
    [corpus, threshold],
  );
  const [query, setQuery] = useState('');
  const wanted = query.trim().toLowerCase();
  const found = (value?.genes ?? [])
    .map((gene, i) => ({ ...gene, rank: i + 1, names: writtenAs(gene) }))
    .filter(({ geneId, symbol, names }) => geneId === wanted || `${symbol} ${names}`.toLowerCase().includes(wanted));
  const [shown, pager] = usePaging(found, PAGE_SIZE, query);
  return (
    <section class="card ranking">
      <header>
        <h2>
          Genes of the corpus{' '}
          {value && (
            <small>
              {counted(value.genes.length, 'candidate')} in {counted(value.abstracts, 'abstract')}
            </small>
          )}
        </h2>
        <Filter label="Find a gene" value={query} onInput={setQuery} />
      </header>
      {!value && <Waiting error={error}>Ranking the genes…</Waiting>}
      {value && found.length === 0 && <p class="empty">No gene.</p>}
      {found.length > 0 && (
        <Table label="Corpus ranking" columns={COLUMNS}>
          {shown.map((gene) => {
            const share = `${count(gene.acceptedAbstracts)} of ${counted(gene.abstracts, 'abstract')}`;
            return (
              <tr>
                <td>{count(gene.rank)}</td>
                <td class="symbol">
                  <GeneLink geneId={gene.geneId}>{gene.symbol}</GeneLink>
                </td>
                <td>
                  <Confidence value={gene.confidence} />
                </td>
                <td>{signed(gene.logOdds ?? 0)}</td>
                <td class="share">
                  {gene.acceptedAbstracts === 0 ? (
                    share
                  ) : (
                    <button type="button" class="link" onClick={() => onOpen(gene.symbol)}>
                      {share}
                    </button>
                  )}
                </td>
                <td class="names">{gene.names}</td>
              </tr>
            );
          })}
        </Table>
      )}
      {pager}
    </section>
  );
}
