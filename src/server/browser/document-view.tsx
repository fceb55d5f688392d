/** One document: its text, its genes, and the explanation of the chosen mention. */
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { GeneResult, Mention, Result } from '../../formats/result.js';
import { counted, probability } from '../../report/wording.js';
import { atThreshold, type Entry, type PageDocument } from './corpus.js';
import { ExplanationPanel } from './explanation-panel.js';
import { findHighlights, type Highlight, paragraphsOf } from './highlights.js';
import { Confidence, GeneLink, Table } from './parts.js';
import type { Settings } from './toolbar.js';

interface ViewProps {
  result: Result;
  /** A place in the result's mentions. */
  chosen?: number;
  choose(place: number, from: HTMLElement): void;
}

/** A longer text scrolls in its box, which keeps the genes within reach. */
const LONG_TEXT = 5000;

const LEVELS = [
  { least: 0.9, name: 'high', legend: '0.9 and up' },
  { least: 0.6, name: 'middle', legend: '0.6 to 0.9' },
  { least: 0, name: 'low', legend: 'under 0.6' },
];

function MarkedText(props: ViewProps & { document: PageDocument; highlights: Highlight[] }): JSX.Element {
  const { document, result, highlights, chosen = -1, choose } = props;
  const { text } = document;
  const symbols = new Map<string | null, string>(
    [...result.genes, ...result.rejectedGenes].map((gene) => [gene.geneId, gene.symbol]),
  );
  const describe = ({ geneId, confidence }: Mention): string =>
    geneId === null ? 'no gene' : `${symbols.get(geneId)} ${probability(confidence)}`;

  const mark = ({ start, end, members, reported }: Highlight): JSX.Element => {
    const mentions = members.map((place) => result.mentions[place]);
    return (
      <mark
        key={start}
        role="button"
        tabIndex={0}
        class={reported ? LEVELS.find(({ least }) => mentions[0].confidence >= least)?.name : 'rejected'}
        title={`${reported ? '' : 'Rejected: '}${mentions.map(describe).join(', ')}`}
        aria-pressed={members.includes(chosen)}
        onClick={(event) => choose(members[0], event.currentTarget)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          event.currentTarget.click();
        }}
      >
        {text.slice(start, end)}
      </mark>
    );
  };

  let next = 0;
  let at = 0;
  const paragraphs = paragraphsOf(document).map(({ end, isTitle }) => {
    const pieces: (string | JSX.Element)[] = [];
    for (; highlights[next]?.start < end; next++) {
      pieces.push(text.slice(at, highlights[next].start), mark(highlights[next]));
      at = highlights[next].end;
    }
    pieces.push(text.slice(at, end));
    at = Math.max(at, end);
    return <p class={isTitle ? 'title' : undefined}>{pieces}</p>;
  });
  return <div class={text.length > LONG_TEXT ? 'text long' : 'text'}>{paragraphs}</div>;
}

function GeneTable({ result, chosen = -1, choose, showRejected }: ViewProps & { showRejected: boolean }): JSX.Element {
  const { genes, rejectedGenes, mentions } = result;
  const row = ({ geneId, symbol, confidence }: GeneResult, rejected: boolean): JSX.Element => {
    const own = mentions.filter((mention) => mention.geneId === geneId).sort((a, b) => b.confidence - a.confidence);
    return (
      <tr key={geneId} class={rejected ? 'rejected' : undefined} aria-current={mentions[chosen]?.geneId === geneId}>
        <td>
          <button
            type="button"
            class="link symbol"
            title="Explain"
            onClick={(event) => choose(mentions.indexOf(own[0]), event.currentTarget)}
          >
            {symbol}
          </button>
          {rejected && <small> rejected</small>}
        </td>
        <td>
          <GeneLink geneId={geneId}>{geneId}</GeneLink>
        </td>
        <td>
          <Confidence value={confidence} />
        </td>
        <td class="names">{[...new Set(own.map(({ text }) => text))].join(', ')}</td>
      </tr>
    );
  };
  const rows = [
    ...genes.map((gene) => row(gene, false)),
    ...(showRejected ? rejectedGenes : []).map((gene) => row(gene, true)),
  ];
  return (
    <section class="card genes">
      <header>
        <h2>
          Genes{' '}
          <small>
            {genes.length} accepted, {rejectedGenes.length} rejected
          </small>
        </h2>
      </header>
      {rows.length > 0 ? (
        <Table label="Genes" columns={['Gene', 'NCBI Gene', 'Confidence', 'Written as']}>
          {rows}
        </Table>
      ) : (
        <p class="empty">No gene was accepted in this text.</p>
      )}
    </section>
  );
}

export function DocumentView({ entry, settings }: { entry: Entry; settings: Settings }): JSX.Element {
  const { document } = entry;
  const { threshold, showRejected, keepNonhuman } = settings;
  const result = useMemo(() => atThreshold(entry.result, threshold), [entry, threshold]);
  const highlights = useMemo(() => findHighlights(result, showRejected), [result, showRejected]);
  const [chosen, setChosen] = useState(highlights.at(0)?.members[0]);
  // On a narrow screen the explanation covers the text, so it opens only on request.
  const [opener, setOpener] = useState<HTMLElement>();
  const panel = useRef<HTMLElement>(null);
  const choose = (place: number, from: HTMLElement): void => {
    setChosen(place);
    setOpener(from);
    panel.current?.scrollTo(0, 0);
    requestAnimationFrame(() => {
      from.scrollIntoView({ block: 'nearest' });
      panel.current?.focus({ preventScroll: true });
    });
  };
  const close = (): void => {
    opener?.focus();
    setOpener(undefined);
  };
  const view = { result, chosen, choose };
  const together = highlights.find(({ members }) => members.includes(chosen ?? -1))?.members ?? [];
  return (
    <div class="document">
      <div class="column">
        <section class="card">
          <header>
            <h2>
              {document.pmid ? `PMID ${document.pmid}` : document.passages ? document.id : 'Text'}{' '}
              <small>{counted(highlights.length, 'mention')} shown</small>
            </h2>
            <ul class="legend" aria-label="Confidence of a mention">
              {LEVELS.map(({ name, legend }) => (
                <li>
                  <span class={name} />
                  {legend}
                </li>
              ))}
              {showRejected && (
                <li>
                  <span class="rejected" />
                  rejected
                </li>
              )}
            </ul>
          </header>
          <MarkedText {...view} document={document} highlights={highlights} />
        </section>
        <GeneTable {...view} showRejected={showRejected} />
      </div>
      <aside
        ref={panel}
        class={`card explanation ${opener ? 'open' : ''}`}
        aria-label="Explanation"
        tabIndex={-1}
        onKeyDown={({ key }) => key === 'Escape' && close()}
      >
        <header>
          <h2>Why</h2>
          <button type="button" class="close" onClick={close}>
            Close
          </button>
        </header>
        {chosen === undefined ? (
          <p class="empty">Choose a highlighted mention to see its evidence and the runners-up.</p>
        ) : (
          <ExplanationPanel {...{ document, result, keepNonhuman, chosen, together }} onChoose={setChosen} />
        )}
      </aside>
    </div>
  );
}
