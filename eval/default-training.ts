/** The default model's training on the public corpora, with the slow part, the taggers, kept between runs. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { bundledPath } from '../src/bundled.js';
import { loadTagger, packTagger } from '../src/pipeline/model.js';
import type { TaggerModel } from '../src/tag/tagger-model.js';
import { learnDefinitions } from '../src/train/definitions.js';
import {
  DEFAULT_RECIPE,
  type DefaultRecipe,
  type Orthologs,
  type TaggedExample,
  tagHeldOut,
} from '../src/train/default-model.js';
import { DEFAULT_TAGGER, DEFAULT_TRAINING, PRETRAINING } from '../src/train/designs.js';
import { learnLikeness } from '../src/train/likeness.js';
import { exampleOfSentence, TaggerTrainer } from '../src/train/tagger.js';
import { learnUse } from '../src/train/use.js';
import {
  bc2gmSentences,
  mouseOrthologs,
  openDictionary,
  trainingDocuments,
  type TrainingSet,
  unlabelledDocuments,
} from './corpora.js';
import { cachePath } from './data.js';

export const TRAINING_DICTIONARIES = ['bundled', 'merged'] as const;

/** A kept tagger is used only while the code and dictionaries that made it are unchanged. */
export function fingerprint(labels: string[]): string {
  const folders = ['src/text', 'src/tag', 'src/learn/crf', 'src/dictionary'];
  const files = folders.flatMap((folder) => readdirSync(bundledPath(folder)).map((file) => `${folder}/${file}`));
  const sources = [...files, 'src/train/tagger.ts', 'src/train/designs.ts', 'eval/corpora.ts'].filter((file) =>
    /(?<!\.test)\.ts$/.test(file),
  );
  const hash = createHash('sha256').update(labels.join());
  for (const file of sources) hash.update(readFileSync(bundledPath(file)));
  return hash.digest('hex').slice(0, 12);
}

export interface TrainingData {
  examples: TaggedExample[];
  orthologs: Orthologs;
  recipe: DefaultRecipe;
  setOf(documentId: string): TrainingSet;
  finalTagger(): TaggerModel;
}

export async function prepareTraining(): Promise<TrainingData> {
  const dictionaries = await Promise.all(TRAINING_DICTIONARIES.map(openDictionary));
  const documents = await trainingDocuments();
  const sentences = (await bc2gmSentences('train')).map(exampleOfSentence);
  const folder = cachePath('taggers', fingerprint(dictionaries.map(({ label }) => label)));
  mkdirSync(folder, { recursive: true });
  const kept = (name: string, train: () => TaggerModel): TaggerModel => {
    const path = `${folder}/${name}.tagger`;
    if (!existsSync(path)) writeFileSync(path, packTagger(train()));
    return loadTagger(path);
  };
  let trainer: TaggerTrainer | undefined;
  const base = kept('sentences', () => new TaggerTrainer(DEFAULT_TAGGER, sentences, dictionaries).train(PRETRAINING));
  const taggerWithout = (fold?: number): TaggerModel =>
    kept(`without-${fold ?? 'none'}`, () => {
      trainer ??= new TaggerTrainer(DEFAULT_TAGGER, documents, dictionaries);
      return trainer.train(DEFAULT_TRAINING, (example) => documents[example].fold !== fold, base);
    });
  const unlabelled = await unlabelledDocuments();
  const [bundled, merged] = dictionaries;
  const { matching } = DEFAULT_RECIPE.settings;
  const sets = new Map(documents.map(({ document, set }) => [document.id, set]));
  return {
    examples: tagHeldOut(documents, dictionaries, taggerWithout),
    orthologs: await mouseOrthologs(),
    recipe: {
      ...DEFAULT_RECIPE,
      likeness: learnLikeness(merged, bundled, matching),
      unlabelled: new Map([
        ...learnDefinitions(unlabelled, merged, matching),
        ...learnUse(unlabelled, base, merged, bundled, matching),
      ]),
    },
    setOf: (documentId) => sets.get(documentId) as TrainingSet,
    finalTagger: () => taggerWithout(),
  };
}
