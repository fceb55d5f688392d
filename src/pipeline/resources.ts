import { BUNDLED_DICTIONARY } from '../bundled.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { readSharedAside } from '../formats/container.js';
import { modelPath, openModel } from './model.js';
import { Normalizer } from './normalizer.js';

export interface LoadOptions {
  /** `default`, `paper`, or the path of a model file. */
  model?: string;
  /** The path of a dictionary file, in place of the bundled one. */
  dictionary?: string;
  /** The path of a table of names to add or block. */
  names?: string;
}

/** A model's and a dictionary's files in shared memory. Posting this to a worker copies neither. */
export interface Resources {
  model: { bytes: Uint8Array; source: string };
  dictionary: { bytes: Uint8Array; source: string };
}

export async function loadDictionaryBytes({
  dictionary = BUNDLED_DICTIONARY,
  names,
}: LoadOptions): Promise<Resources['dictionary']> {
  const bytes = await readSharedAside(dictionary);
  if (names === undefined) return { bytes, source: dictionary };
  const { applyUserNames } = await import('../dictionary/user-names.js');
  return { bytes: await applyUserNames(Dictionary.open(bytes, dictionary), names), source: dictionary };
}

export async function loadResources(options: LoadOptions = {}): Promise<Resources> {
  const { model = 'default' } = options;
  const [dictionary, bytes] = await Promise.all([loadDictionaryBytes(options), readSharedAside(modelPath(model))]);
  return { model: { bytes, source: model }, dictionary };
}

export function createNormalizer({ model, dictionary }: Resources): Normalizer {
  return new Normalizer(openModel(model.bytes, model.source), Dictionary.open(dictionary.bytes, dictionary.source));
}
