/**
 * Retrains what is in models/ from the public corpora.
 *
 *     tsx scripts/train-models.ts [default|paper]
 */
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { prepareTraining } from '../eval/default-training.js';
import { trainPaperModel } from '../eval/paper-training.js';
import { modelPath, packModel } from '../src/pipeline/model.js';
import { trainDefault } from '../src/train/default-model.js';

async function trainDefaultModel(): Promise<Uint8Array> {
  const { examples, recipe, orthologs, finalTagger } = await prepareTraining();
  return packModel(trainDefault(examples, recipe, orthologs).finalModel('default', finalTagger()));
}

for (const [name, train] of Object.entries({ default: trainDefaultModel, paper: trainPaperModel })) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const bytes = gzipSync(await train(), { level: 9 });
  writeFileSync(modelPath(name), bytes);
  console.log(`models/${name}.model: ${bytes.length} bytes`);
}
