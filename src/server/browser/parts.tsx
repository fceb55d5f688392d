/** Small pieces that several views use. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count, geneUrl, probability } from '../../report/wording.js';

export interface Fetched<Value> {
  value?: Value;
  error?: string;
}

/** Asks again when `inputs` change, and never gives the answer to an earlier question. */
export function useFetched<Value>(ask: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Fetched<Value> {
  const [answer, setAnswer] = useState<Fetched<Value> & { inputs?: unknown[] }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (fetched: Fetched<Value>): void => {
      if (!controller.signal.aborted) setAnswer({ ...fetched, inputs });
    };
    ask(controller.signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
    return () => controller.abort();
  }, inputs);
  return answer.inputs?.every((input, i) => input === inputs[i]) ? answer : {};
}

export function Waiting({ error, children }: { error?: string; children: ComponentChildren }): JSX.Element {
  return error === undefined ? (
    <p class="empty" role="status">
      {children}
    </p>
  ) : (
    <p class="message error" role="alert">
      {error}
    </p>
  );
}

/** One page of `items`, with the buttons that turn it. Another `topic` goes back to the page that holds `first`. */
export function usePaging<Item>(items: Item[], size: number, topic: string, first = 0): [Item[], JSX.Element | null] {
  const [turned, setTurned] = useState<{ topic: string; page: number }>();
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(last, turned?.topic === topic ? turned.page : Math.floor(first / size));
  const turn = (label: string, to: number): JSX.Element => (
    <button
      type="button"
      aria-disabled={to < 0 || to > last}
      onClick={() => to >= 0 && to <= last && setTurned({ topic, page: to })}
    >
      {label}
    </button>
  );
  const shown = items.slice(page * size, (page + 1) * size);
  const pager = (
    <div class="pager">
      {turn('Back', page - 1)}
      <small>
        {count(page * size + 1)}–{count(page * size + shown.length)} of {count(items.length)}
      </small>
      {turn('Next', page + 1)}
    </div>
  );
  return [shown, last > 0 ? pager : null];
}

export function Filter(props: { label: string; value: string; onInput(value: string): void }): JSX.Element {
  const { label, value, onInput } = props;
  return (
    <input
      type="search"
      placeholder={label}
      aria-label={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

export function GeneLink({ geneId, children }: { geneId: string; children: ComponentChildren }): JSX.Element {
  return (
    <a href={geneUrl(geneId)} target="_blank" rel="noreferrer" title="Open in NCBI Gene">
      {children}
    </a>
  );
}

export function Confidence({ value }: { value: number }): JSX.Element {
  return (
    <span class="confidence">
      <span class="bar">
        <span style={{ width: `${100 * value}%` }} />
      </span>
      {probability(value)}
    </span>
  );
}

export function Table(props: { label: string; columns: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroll">
      <table aria-label={props.label}>
        <thead>
          <tr>
            {props.columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}
