/** UniProt's "Protein names" cell: `Name (Other name) (EC 1.1.1.1) [Cleaved into: Part (Other name); Part]`. */

export interface ProteinNames {
  /** The names of the whole protein, the recommended one first. */
  whole: string[];
  /** The names of its cleavage products and of the domains that it includes. */
  parts: string[];
}

const PARTS = /\s\[(?:Cleaved into|Includes):\s/;
const NOT_A_NAME = /^(EC \d[\dn.-]*|Fragments?|)$/;

/** For each position, the number of round brackets around it. A bracket is outside its own pair. */
function depths(text: string): number[] {
  let depth = 0;
  return text.split('').map((char) => {
    if (char === ')') depth = Math.max(0, depth - 1);
    return char === '(' ? depth++ : depth;
  });
}

/** Only the bracketed groups at the end are names: `NADH dehydrogenase (ubiquinone) complex I` is one name. */
function namesOf(text: string): string[] {
  const depth = depths(text);
  const others: string[] = [];
  let end = text.length;
  while (text[end - 1] === ')') {
    const start = depth.lastIndexOf(0, end - 2);
    if (text[start] !== '(' || text[start - 1] !== ' ') break;
    others.push(text.slice(start + 1, end - 1));
    end = start - 1;
  }
  return [text.slice(0, end), ...others.reverse()]
    .map((name) => name.trim().replace(/^CD antigen /, ''))
    .filter((name) => !NOT_A_NAME.test(name));
}

function splitParts(list: string): string[] {
  const depth = depths(list);
  return list.replace(/;/g, (mark, at: number) => (depth[at] === 0 ? '\n' : mark)).split('\n');
}

export function parseProteinNames(cell: string): ProteinNames {
  const [whole, ...lists] = cell.split(PARTS);
  const parts = lists.flatMap((list) => splitParts(list.replace(/\];?$/, '')));
  return { whole: namesOf(whole.trim()), parts: parts.flatMap((part) => namesOf(part.trim())) };
}
