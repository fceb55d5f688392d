import { mapOffsets, toCodePoints } from '../formats/offsets.js';
import { inCodePoints } from '../formats/write.js';
import type { Explanation } from '../pipeline/explanation.js';

/** An explanation as files and responses hold it: with a version, and offsets in code points. */
export function explanationJson(explanation: Explanation): Explanation & { schema: 1 } {
  const { result, mentions } = explanation;
  return {
    schema: 1,
    ...explanation,
    result: { ...inCodePoints(result, result), text: result.text },
    mentions: mapOffsets(mentions, toCodePoints(result.text)),
  };
}
