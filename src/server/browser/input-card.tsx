import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { EXAMPLE } from './example.js';
import type { Source } from './load.js';

/** Takes files that are dropped anywhere on the page. Says whether some are being dragged over it. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act(event);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    listen('dragover', () => setDragging(true));
    listen('dragleave', ({ relatedTarget }) => setDragging(relatedTarget !== null));
    listen('drop', ({ dataTransfer }) => {
      setDragging(false);
      onFiles([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);
  return dragging;
}

export function InputCard({ onSubmit }: { onSubmit(source: Source): void }): JSX.Element {
  const [text, setText] = useState(EXAMPLE);
  const picker = useRef<HTMLInputElement>(null);
  const openFiles = (files: File[]): void => {
    if (files.length === 0) return;
    setText('');
    onSubmit(files);
  };
  const dragging = useDrop(openFiles);
  const showExample = (): void => {
    setText(EXAMPLE);
    onSubmit(EXAMPLE);
  };
  return (
    <form
      class="card input"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(text);
      }}
    >
      <textarea
        aria-label="Abstract"
        placeholder="Paste an abstract. A blank line parts the title from the rest."
        required
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
        }}
      />
      <div class="actions">
        <button class="primary" title="Ctrl+Enter">
          Find genes
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          Open files…
        </button>
        <button type="button" onClick={showExample}>
          Example
        </button>
        <small>
          Or drop files anywhere: PubMed XML, MEDLINE, RIS, PubTator, BioC, JATS, JSONL, CSV or text, gzipped or not.
        </small>
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
      {dragging && <div class="drop">Drop to find the genes</div>}
    </form>
  );
}
