import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../report/wording.js';
import { atThreshold, type Corpus } from './corpus.js';
import { DocumentList } from './document-list.js';
import { DocumentView } from './document-view.js';
import { Ranking } from './ranking.js';
import type { Settings } from './toolbar.js';

const SHOWN_NOTICES = 100;

function Notices({ notices }: { notices: string[] }): JSX.Element {
  return (
    <details class="message warning" open={notices.length === 1}>
      <summary>{counted(notices.length, 'problem')} in reading the input</summary>
      <ul>
        {notices.slice(0, SHOWN_NOTICES).map((notice) => (
          <li>{notice}</li>
        ))}
        {notices.length > SHOWN_NOTICES && <li>and {notices.length - SHOWN_NOTICES} more</li>}
      </ul>
    </details>
  );
}

export function CorpusView({ corpus, settings }: { corpus: Corpus; settings: Settings }): JSX.Element {
  const { name, entries, notices, keepNonhuman } = corpus;
  const { threshold } = settings;
  const [place, setPlace] = useState(() =>
    Math.max(
      0,
      entries.findIndex(({ result }) => result.genes.length > 0),
    ),
  );
  const [ranking, setRanking] = useState(false);
  const [query, setQuery] = useState('');
  const abstractsTab = useRef<HTMLButtonElement>(null);
  const current = entries[place];
  const view = (
    <DocumentView key={`${place} ${keepNonhuman}`} entry={current} settings={{ ...settings, keepNonhuman }} />
  );
  const openGene = (symbol: string): void => {
    setPlace(
      entries.findIndex(({ result }) => atThreshold(result, threshold).genes.some((gene) => gene.symbol === symbol)),
    );
    setQuery(symbol);
    setRanking(false);
    abstractsTab.current?.focus();
  };
  const several = (
    <>
      <div class="tabs">
        <button type="button" ref={abstractsTab} aria-pressed={!ranking} onClick={() => setRanking(false)}>
          {counted(entries.length, 'abstract')}
        </button>
        <button type="button" aria-pressed={ranking} onClick={() => setRanking(true)}>
          Corpus ranking
        </button>
        <small>{name}</small>
      </div>
      {ranking ? (
        <Ranking corpus={corpus} threshold={threshold} onOpen={openGene} />
      ) : (
        <div class="browse">
          <DocumentList
            {...{ entries, current, threshold, query }}
            onQuery={setQuery}
            onOpen={(entry) => setPlace(entries.indexOf(entry))}
          />
          {view}
        </div>
      )}
    </>
  );
  return (
    <>
      {notices.length > 0 && <Notices notices={notices} />}
      {entries.length > 1 ? several : view}
    </>
  );
}
