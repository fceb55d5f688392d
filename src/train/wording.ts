import { WORD_WEIGHT_STEP, wordingScale, wordStem, type WordWeights } from '../filter/wording.js';
import { sigmoid } from '../learn/logistic.js';
import { seededRandom, shuffled } from '../learn/random.js';
import type { TaggedDocument } from '../pipeline/stages.js';

const EPOCHS = 12;
const RATE = 0.6;
const LEAST_DOCUMENTS_OF_WORD = 4;

/** Logistic regression by stochastic gradient descent, for the share of each text's cases that are positive. */
export function fitWording(texts: readonly { tagged: TaggedDocument; cases: boolean[] }[], seed: number): WordWeights {
  const examples = texts
    .filter(({ cases }) => cases.length > 0)
    .map(({ tagged: { tokens, document }, cases }) => ({
      id: document.id,
      stems: [...new Set(tokens.types)].map((type) => wordStem(tokens.vocabulary.words[type])),
      share: cases.filter(Boolean).length / cases.length,
    }));
  const documentsOfStem = new Map<string, Set<string>>();
  for (const { id, stems } of examples) {
    for (const stem of stems) documentsOfStem.set(stem, (documentsOfStem.get(stem) ?? new Set()).add(id));
  }
  const weights = new Map(
    [...documentsOfStem].filter(([, ids]) => ids.size >= LEAST_DOCUMENTS_OF_WORD).map(([stem]) => [stem, 0]),
  );
  const random = seededRandom(seed);
  let intercept = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS);
    for (const { stems, share } of shuffled(examples, random)) {
      const scale = wordingScale(stems.length);
      const step =
        rate * (share - sigmoid(intercept + scale * stems.reduce((sum, stem) => sum + (weights.get(stem) ?? 0), 0)));
      intercept += 0.05 * step;
      for (const stem of stems) if (weights.has(stem)) weights.set(stem, (weights.get(stem) as number) + step * scale);
    }
  }
  const steps = [...weights].map(([stem, weight]): [string, number] => [stem, Math.round(weight / WORD_WEIGHT_STEP)]);
  return { intercept, byStem: Object.fromEntries(steps.filter(([, weight]) => Math.abs(weight) > 1)) };
}
