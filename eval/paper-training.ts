/** The `paper` model's training: the tagger on BC2GM, and the filter on BioCreative's 281 training abstracts. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Dictionary } from '../src/dictionary/dictionary.js';
import { TIE_RULES } from '../src/match/ties.js';
import { loadTagger, packModel, packTagger } from '../src/pipeline/model.js';
import type { TaggerModel } from '../src/tag/tagger-model.js';
import type { TaggedExample } from '../src/train/default-model.js';
import { PAPER_TAGGER, PAPER_TRAINING } from '../src/train/designs.js';
import { DEFAULT_FOLDS } from '../src/train/labels.js';
import { matchAll, PAPER_METRICS, tagAll, trainPaper } from '../src/train/paper-model.js';
import { sweep, type SweepRow } from '../src/train/sweep.js';
import { exampleOfSentence, TaggerTrainer } from '../src/train/tagger.js';
import { bc2gmSentences, openDictionary, trainingDocuments } from './corpora.js';
import { cachePath } from './data.js';
import { fingerprint } from './default-training.js';

const DELTAS = [0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.925, 0.95, 0.97, 0.99];
/** One split moves F by more than the best settings differ. */
const SPLITS = { folds: DEFAULT_FOLDS, seeds: [1, 2, 3, 4, 5] };

async function paperTagger(): Promise<TaggerModel> {
  const path = cachePath('taggers', fingerprint([]), 'paper.tagger');
  if (!existsSync(path)) {
    const sentences = (await bc2gmSentences('train')).map(exampleOfSentence);
    const tagger = new TaggerTrainer(PAPER_TAGGER, sentences).train(PAPER_TRAINING);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, packTagger(tagger));
  }
  return loadTagger(path);
}

export async function taggedTraining(tagger: TaggerModel, lexicon: Dictionary): Promise<TaggedExample[]> {
  const documents = (await trainingDocuments()).filter(({ set }) => set === 'bc2gn');
  return tagAll(documents, tagger, lexicon);
}

export function crossValidate(training: readonly TaggedExample[], lexicon: Dictionary): SweepRow[] {
  return sweep(training, lexicon, { metrics: PAPER_METRICS, tieRules: TIE_RULES, deltas: DELTAS, splits: SPLITS });
}

export function bestRow(rows: readonly SweepRow[]): SweepRow {
  return rows.reduce((best, row) => (row.step3.f1 > best.step3.f1 ? row : best));
}

/** The model's bytes, not gzipped. Its metric, δ and tie rule are those that cross-validate best. */
export async function trainPaperModel(): Promise<Uint8Array> {
  const tagger = await paperTagger();
  const lexicon = await openDictionary('lexicon');
  const training = await taggedTraining(tagger, lexicon);
  const choices = bestRow(crossValidate(training, lexicon));
  return packModel(trainPaper(matchAll(training, choices, lexicon), choices).finalModel('paper', tagger));
}
