/** Table 1 of Kuo et al. (2007): precision, recall and F. Its rows with "+TB" have the tie rule `substring`. */
import type { PaperChoices } from '../src/train/paper-model.js';

/** Two Step 2 F-scores at δ 0.95 follow their own precision and recall. The paper prints 0.6714 and 0.7209. */
// prettier-ignore
export const PUBLISHED: (PaperChoices & { step2: number[]; step3: number[] })[] = [
  { metric: 'tfidf', tieRule: 'discard', delta: 0.5, step2: [0.4523, 0.7375, 0.5607], step3: [0.7166, 0.6636, 0.6891] },
  { metric: 'tfidf', tieRule: 'discard', delta: 0.9, step2: [0.6495, 0.6777, 0.6633], step3: [0.8402, 0.6229, 0.7154] },
  { metric: 'tfidf', tieRule: 'discard', delta: 0.95, step2: [0.6904, 0.6714, 0.6808], step3: [0.8637, 0.5974, 0.7063] },
  { metric: 'jaro', tieRule: 'discard', delta: 0.9, step2: [0.6163, 0.7286, 0.6678], step3: [0.8155, 0.6700, 0.7356] },
  { metric: 'jaro', tieRule: 'discard', delta: 0.95, step2: [0.7496, 0.6866, 0.7167], step3: [0.8484, 0.6560, 0.7399] },
  { metric: 'jaro', tieRule: 'discard', delta: 0.99, step2: [0.8210, 0.6547, 0.7285], step3: [0.8539, 0.6331, 0.7271] },
  { metric: 'jaro-winkler', tieRule: 'discard', delta: 0.9, step2: [0.4670, 0.7503, 0.5757], step3: [0.7524, 0.6968, 0.7235] },
  { metric: 'jaro-winkler', tieRule: 'discard', delta: 0.95, step2: [0.6389, 0.7235, 0.6786], step3: [0.7957, 0.6751, 0.7305] },
  { metric: 'jaro-winkler', tieRule: 'discard', delta: 0.99, step2: [0.8077, 0.6636, 0.7286], step3: [0.8341, 0.6407, 0.7247] },
  { metric: 'jaro', tieRule: 'substring', delta: 0.9, step2: [0.5907, 0.7630, 0.6659], step3: [0.7890, 0.7006, 0.7422] },
  { metric: 'jaro', tieRule: 'substring', delta: 0.95, step2: [0.7159, 0.7222, 0.7190], step3: [0.8256, 0.6878, 0.7505] },
  { metric: 'jaro', tieRule: 'substring', delta: 0.99, step2: [0.7918, 0.6929, 0.7391], step3: [0.8328, 0.6662, 0.7402] },
  { metric: 'jaro-winkler', tieRule: 'substring', delta: 0.9, step2: [0.4555, 0.7834, 0.5761], step3: [0.7315, 0.7324, 0.7320] },
  { metric: 'jaro-winkler', tieRule: 'substring', delta: 0.95, step2: [0.6172, 0.7579, 0.6803], step3: [0.7699, 0.7121, 0.7399] },
  { metric: 'jaro-winkler', tieRule: 'substring', delta: 0.99, step2: [0.7779, 0.7006, 0.7372], step3: [0.8027, 0.6789, 0.7356] },
];
