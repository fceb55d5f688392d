import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { atThreshold, type Entry } from './corpus.js';
import { paragraphsOf } from './highlights.js';
import { Filter, usePaging } from './parts.js';

interface ListProps {
  entries: Entry[];
  current: Entry;
  threshold?: number;
  query: string;
  onQuery(query: string): void;
  onOpen(entry: Entry): void;
}

const PAGE_SIZE = 8;
const TITLE_LENGTH = 200;

/** A gene's symbol or ID finds the documents that were given that gene. Anything else is looked for in ID and text. */
function search(entries: Entry[], query: string, threshold?: number): Entry[] {
  const wanted = query.trim().toLowerCase();
  if (wanted === '') return entries;
  const withGene = entries.filter(({ result }) =>
    atThreshold(result, threshold).genes.some(
      ({ geneId, symbol }) => geneId === wanted || symbol.toLowerCase() === wanted,
    ),
  );
  if (withGene.length > 0) return withGene;
  return entries.filter(({ document }) =>
    [document.id, document.text].some((text) => text.toLowerCase().includes(wanted)),
  );
}

export function DocumentList({ entries, current, threshold, query, onQuery, onOpen }: ListProps): JSX.Element {
  const found = useMemo(() => search(entries, query, threshold), [entries, query, threshold]);
  const [shown, pager] = usePaging(found, PAGE_SIZE, query, Math.max(0, found.indexOf(current)));
  return (
    <nav class="card list" aria-label="Abstracts">
      <header>
        <Filter label="Gene, PMID or words" value={query} onInput={onQuery} />
      </header>
      {found.length === 0 && <p class="empty">No abstract matches.</p>}
      <ol>
        {shown.map((entry) => {
          const { document, result } = entry;
          const symbols = atThreshold(result, threshold).genes.map(({ symbol }) => symbol);
          return (
            <li>
              <button type="button" aria-current={entry === current} onClick={() => onOpen(entry)}>
                <span>{document.text.slice(0, Math.min(paragraphsOf(document)[0].end, TITLE_LENGTH))}</span>
                <small>
                  {document.id} · {symbols.length > 0 ? <b>{symbols.join(', ')}</b> : 'no genes'}
                </small>
              </button>
            </li>
          );
        })}
      </ol>
      {pager}
    </nav>
  );
}
