import { type JSX, render } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count, counted } from '../../report/wording.js';
import type { Health } from '../schemas.js';
import { fetchHealth } from './api.js';
import { CorpusView } from './corpus-view.js';
import type { Corpus } from './corpus.js';
import { EXAMPLE } from './example.js';
import { InputCard } from './input-card.js';
import { loadCorpus, type Source } from './load.js';
import { useFetched, Waiting } from './parts.js';
import { type Settings, Toolbar } from './toolbar.js';

/** An input, told from an equal earlier one by its number. */
interface Submission {
  source: Source;
  serial: number;
}

interface Progress {
  done: number;
  /** Unknown while files are read. */
  total?: number;
}

function Working({ done, total, onCancel }: Progress & { onCancel(): void }): JSX.Element {
  return (
    <div class="message working">
      <span>{total === undefined ? 'Reading…' : `Finding genes: ${count(done)} of ${counted(total, 'abstract')}`}</span>
      {total === undefined ? (
        <progress aria-label="Progress" />
      ) : (
        <progress aria-label="Progress" value={done} max={total} />
      )}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

function Workbench({ health }: { health: Health }): JSX.Element {
  const [submission, setSubmission] = useState<Submission>({ source: EXAMPLE, serial: 0 });
  const [settings, setSettings] = useState<Settings>({ showRejected: false, keepNonhuman: health.keepNonhuman });
  const [shown, setShown] = useState<{ corpus: Corpus; serial: number }>();
  const [progress, setProgress] = useState<Progress>();
  const [error, setError] = useState<string>();
  const running = useRef<AbortController>(null);

  // Results that stayed up after a failure would be taken for those of the new input.
  const end = (corpus?: Corpus, message?: string): void => {
    running.current?.abort();
    setProgress(undefined);
    setShown(corpus && { corpus, serial: submission.serial });
    setError(message);
  };
  useLayoutEffect(() => {
    const controller = (running.current = new AbortController());
    const { signal } = controller;
    setError(undefined);
    setProgress({ done: 0 });
    loadCorpus(submission.source, settings.keepNonhuman, signal, (done, total) => setProgress({ done, total })).then(
      (corpus) => signal.aborted || end(corpus),
      (failure: Error) => signal.aborted || end(undefined, failure.message),
    );
    return () => controller.abort();
  }, [submission, settings.keepNonhuman]);

  return (
    <>
      <InputCard onSubmit={(source) => setSubmission(({ serial }) => ({ source, serial: serial + 1 }))} />
      {progress && <Working {...progress} onCancel={() => end()} />}
      {error !== undefined && (
        <p class="message error" role="alert">
          {error}
        </p>
      )}
      <p class="spoken" role="status">
        {shown && !progress && `Results for ${counted(shown.corpus.entries.length, 'abstract')}.`}
      </p>
      {shown && (
        <div class="results" aria-busy={progress !== undefined}>
          <Toolbar
            corpus={shown.corpus}
            settings={settings}
            serverThreshold={health.threshold}
            onChange={(changed) => setSettings((earlier) => ({ ...earlier, ...changed }))}
          />
          <CorpusView key={shown.serial} corpus={shown.corpus} settings={settings} />
        </div>
      )}
    </>
  );
}

function Page(): JSX.Element {
  const { value: health, error } = useFetched(fetchHealth, []);
  return (
    <>
      <header class="masthead">
        <h1 class="brand">
          <img src="icon.svg" alt="" width="26" height="26" />
          genepin
        </h1>
        <p class="muted">The human genes that an abstract mentions, and why</p>
      </header>
      <main>{health ? <Workbench health={health} /> : <Waiting error={error}>Starting…</Waiting>}</main>
      {health && (
        <footer class="muted">
          genepin {health.version} · model {health.model} · dictionary {health.dictionary} ·{' '}
          <a href="api/openapi.json">API description</a>
        </footer>
      )}
    </>
  );
}

render(<Page />, document.body.appendChild(document.createElement('div')));
