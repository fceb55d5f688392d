/** A tagger's weights as sorted lists, which lose nothing and take half the room of its hash tables once gzipped. */
import type { Arrays } from '../formats/container.js';
import { WEIGHT_STEP, WeightTable } from '../learn/crf/weight-table.js';
import { labelsOf } from './tagger.js';
import type { TaggerModel } from './tagger-model.js';

/** For storing only. It has `gaps/N` between the hashes and `weights/N`, label by label, in place of `slots/N`. */
export function compactTagger({ header, arrays }: TaggerModel): TaggerModel {
  const { labelCount } = labelsOf(header).topology;
  const compact: Arrays = {};
  header.directions.forEach((_, chain) => {
    const table = new WeightTable(arrays[`slots/${chain}`] as Int32Array, labelCount);
    const hashes = Int32Array.from(table.hashes()).sort();
    const weights = new Int8Array(hashes.length * (labelCount - 1));
    hashes.forEach((hash, feature) => {
      const row = table.find(hash);
      for (let i = 0; i < labelCount - 1; i++)
        weights[i * hashes.length + feature] = Math.round(table.weightAt(row, i + 1) / WEIGHT_STEP);
    });
    compact[`gaps/${chain}`] = hashes.map((hash, feature) => hash - (hashes[feature - 1] ?? 0));
    compact[`weights/${chain}`] = weights;
    compact[`edges/${chain}`] = arrays[`edges/${chain}`];
  });
  return { header, arrays: compact };
}

/** A stored tagger, compact or not, ready for use. */
export function expandTagger({ header, arrays }: TaggerModel): TaggerModel {
  if (!('gaps/0' in arrays)) return { header, arrays };
  const { labelCount } = labelsOf(header).topology;
  const expanded: Arrays = {};
  header.directions.forEach((_, chain) => {
    const stored = arrays[`weights/${chain}`];
    let hash = 0;
    const hashes = Array.from(arrays[`gaps/${chain}`], (gap) => (hash = (hash + gap) | 0));
    const weights = new Float32Array(hashes.length * labelCount);
    for (let label = 1, at = 0; label < labelCount; label++) {
      for (let feature = 0; feature < hashes.length; feature++)
        weights[feature * labelCount + label] = stored[at++] * WEIGHT_STEP;
    }
    expanded[`slots/${chain}`] = WeightTable.pack(hashes, weights, labelCount, 0).slots;
    expanded[`edges/${chain}`] = arrays[`edges/${chain}`];
  });
  return { header, arrays: expanded };
}
