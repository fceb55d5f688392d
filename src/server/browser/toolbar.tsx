import type { JSX } from 'preact';
import { ruleInWords } from '../../report/wording.js';
import { type Corpus, resultsFile } from './corpus.js';

export interface Settings {
  /** None until the slider is moved. */
  threshold?: number;
  showRejected: boolean;
  keepNonhuman: boolean;
}

interface ToolbarProps {
  corpus: Corpus;
  settings: Settings;
  serverThreshold: number | null;
  onChange(changed: Partial<Settings>): void;
}

function download(corpus: Corpus, format: 'tsv' | 'jsonl', threshold: number | undefined): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(resultsFile(corpus, format, threshold));
  link.download = `${corpus.name?.replace(/(?:\.\w+)?(?:\.gz)?$/i, '') ?? 'text'}.genes.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Toolbar({ corpus, settings, serverThreshold, onChange }: ToolbarProps): JSX.Element {
  const { threshold } = settings;
  const inUse = threshold ?? serverThreshold;
  const checkbox = (name: 'showRejected' | 'keepNonhuman', label: string, title?: string): JSX.Element => (
    <label title={title}>
      <input
        type="checkbox"
        checked={settings[name]}
        onChange={(event) => onChange({ [name]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  return (
    <div class="toolbar">
      <div class="threshold" title={ruleInWords(inUse)}>
        <label for="threshold">Threshold</label>
        <input
          id="threshold"
          type="range"
          min="0"
          max="1"
          step="0.01"
          value={inUse ?? 0.5}
          onInput={(event) => onChange({ threshold: event.currentTarget.valueAsNumber })}
        />
        <output for="threshold">{inUse === null ? 'auto' : threshold === undefined ? inUse : inUse.toFixed(2)}</output>
        <button
          type="button"
          class="link"
          aria-disabled={threshold === undefined}
          onClick={() => onChange({ threshold: undefined })}
        >
          Reset
        </button>
      </div>
      {checkbox('showRejected', 'Show rejected')}
      {checkbox('keepNonhuman', 'Keep other species', "Count another species' gene as the human gene of that name")}
      <div class="downloads">
        {(['tsv', 'jsonl'] as const).map((format) => (
          <button type="button" onClick={() => download(corpus, format, threshold)}>
            Download {format.toUpperCase()}
          </button>
        ))}
      </div>
    </div>
  );
}
