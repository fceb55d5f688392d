import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Result } from '../../formats/result.js';
import type { GeneExplanation, MentionExplanation } from '../../pipeline/explanation.js';
import { candidateRows } from '../../report/candidates.js';
import { featureValue, routeInWords } from '../../report/codes.js';
import {
  becipOutcome,
  becipTerms,
  mentionNotes,
  mentionQuestions,
  probability,
  signed,
  TOP_TEN_NOTE,
  verdict,
  weightiest,
} from '../../report/wording.js';
import { explain } from './api.js';
import type { PageDocument } from './corpus.js';
import { GeneLink, Table, useFetched, Waiting } from './parts.js';

interface PanelProps {
  document: PageDocument;
  /** At the page's threshold. */
  result: Result;
  keepNonhuman: boolean;
  chosen: number;
  /** The mentions that share the chosen one's highlight. */
  together: number[];
  onChoose(place: number): void;
}

const FIRST_CANDIDATES = 4;
/** The log-odds that fill a bar. */
const FULL_WEIGHT = 2;

function Weights({ terms }: { terms: { says: string; logOdds: number; value?: string }[] }): JSX.Element {
  return (
    <ul class="weights">
      {terms.map(({ says, logOdds, value }) => (
        <li class={logOdds < 0 ? 'against' : 'for'}>
          <span>
            {says} {value && <small>({value})</small>}
          </span>
          <span class="bar">
            <span style={{ width: `${100 * Math.min(1, Math.abs(logOdds) / FULL_WEIGHT)}%` }} />
          </span>
          <b>{signed(logOdds)}</b>
        </li>
      ))}
    </ul>
  );
}

function Candidates({ mention }: { mention: MentionExplanation }): JSX.Element {
  const [all, setAll] = useState(false);
  const rows = candidateRows(mention);
  if (rows.length === 0) return <p class="empty">No name in the dictionary is like it.</p>;
  return (
    <div class="candidates">
      <Table label="Candidates" columns={['Candidate', 'Matched name', 'Match', 'Filter']}>
        {rows.slice(0, all ? undefined : FIRST_CANDIDATES).map((gene) => (
          <tr aria-current={gene.geneId === mention.geneId}>
            <td>
              <GeneLink geneId={gene.geneId}>{gene.symbol}</GeneLink>
            </td>
            <td title={gene.route && `Found by: ${routeInWords(gene.route)}`}>
              {gene.name} <small>{gene.nameKind}</small>
            </td>
            <td class="number">{gene.score.toFixed(2)}</td>
            <td class="number">{gene.probability === undefined ? '–' : probability(gene.probability)}</td>
          </tr>
        ))}
      </Table>
      {rows.length > FIRST_CANDIDATES && (
        <button type="button" class="link" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${rows.length} candidates`}
        </button>
      )}
    </div>
  );
}

function Becip({ gene }: { gene: GeneExplanation }): JSX.Element {
  return (
    <section>
      <h3>
        Does the whole text mention {gene.symbol}? <b>{probability(gene.confidence)}</b>
      </h3>
      <Weights terms={becipTerms(gene)} />
      <p class="muted">BECIP weighs all the gene’s mentions. {becipOutcome(gene)}</p>
    </section>
  );
}

export function ExplanationPanel({
  document,
  result,
  keepNonhuman,
  chosen,
  together,
  onChoose,
}: PanelProps): JSX.Element {
  const { value, error } = useFetched((signal) => explain(document, keepNonhuman, signal), [document, keepNonhuman]);
  if (!value) return <Waiting error={error}>Working out the explanation…</Waiting>;
  const mention = value.mentions[chosen];
  const gene = value.genes.find(({ geneId }) => geneId === mention.geneId);
  const { tagger } = mention;
  const notes = [
    ['Tagger', `Gene ${probability(tagger.gene)}, family or domain ${probability(tagger.family)}`],
    ...mentionNotes(mention),
  ];
  return (
    <>
      <section>
        {together.length > 1 && (
          <div class="choices" role="group" aria-label="Mentions in this highlight">
            {together.map((place) => (
              <button type="button" aria-pressed={place === chosen} onClick={() => onChoose(place)}>
                {value.mentions[place].readAs}
              </button>
            ))}
          </div>
        )}
        <p class="headline">
          {mention.text} → {gene ? <GeneLink geneId={gene.geneId}>{gene.symbol}</GeneLink> : 'no gene'}
        </p>
        {gene && <p class="muted">{gene.fullName}</p>}
        <p class={`verdict ${mention.accepted ? 'for' : 'against'}`}>
          {verdict(mention, result)} {gene && `The mention’s confidence is ${probability(mention.confidence)}.`}
        </p>
        <dl class="notes">
          {notes.map(([topic, sentence]) => (
            <div>
              <dt>{topic}</dt>
              <dd>{sentence}</dd>
            </div>
          ))}
        </dl>
      </section>
      <Candidates mention={mention} />
      {mentionQuestions(mention).map(([question, judgement]) => (
        <section>
          <h3>
            {question} <b>{probability(judgement.probability)}</b>
          </h3>
          <Weights terms={weightiest(judgement).map((reason) => ({ ...reason, value: featureValue(reason) }))} />
        </section>
      ))}
      {gene && <Becip gene={gene} />}
      {gene && (
        <p class="empty">
          <small>
            Weights are log-odds: plus counts for, minus against. A feature’s value is in brackets. {TOP_TEN_NOTE}
          </small>
        </p>
      )}
    </>
  );
}
