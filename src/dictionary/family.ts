import { hashText } from '../text/hash.js';
import { isDigit, NUMBER_JOINT } from '../text/keys.js';
import type { Dictionary } from './dictionary.js';

const MEMBER_ENDINGS = ['1', '2', '3', '4', 'a', 'b', 'c', 'g'];

/** The genes that are named by a key and one more number or letter. A name that has several, such as JNK, is a family's. */
export function familyMembers(key: string, dictionary: Dictionary): number[] {
  const hash = hashText(key);
  const members: number[] = [];
  if (!dictionary.keys.mayStartName(hash)) return members;
  const afterNumber = isDigit(key.charCodeAt(key.length - 1));
  for (const ending of MEMBER_ENDINGS) {
    const joint = afterNumber && ending < 'a' ? NUMBER_JOINT : '';
    const memberHash = hashText(ending, hashText(joint, hash));
    if (!dictionary.keys.mayStartName(memberHash)) continue;
    let best = -1;
    for (const name of dictionary.keys.exact.all(memberHash)) {
      const gene = dictionary.nameGenes[name];
      if (best < 0 || dictionary.citations(gene) > dictionary.citations(best)) best = gene;
    }
    if (best >= 0 && !members.includes(best)) members.push(best);
  }
  return members;
}
