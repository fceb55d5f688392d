/** Other ways of writing a mention that a dictionary is more likely to list. */

/** Marks of species, state or construct: hTERT, phospho-STAT3, siEGFR. */
const PREFIX =
  /^(?:(?:[hmrpsc]|hu|hs|Hs|rh|rm|si|sh|wt|mutant)(?=[A-Z][A-Za-z0-9-])|(?:[hmrpc]|rh|si|sh|[Pp]hospho|[Aa]nti|[Pp]re|[Pp]ro|P)-(?=...)|(?:[Pp]re)?[Pp]ro(?=[A-Za-z]{3})|[Pp]hospho(?=[A-Z])|(?:[Hh]uman|[Mm]ouse|[Mm]urine|[Rr]at|[Rr]ecombinant|[Ss]oluble) )/;
const AMINO_ACID = '(?:Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)';
/** Substitutions, genotypes and levels: BRAFV600E, Ptenfl, PD1hi. */
const SUFFIX = new RegExp(
  `(?<=...)(?:[- ]?(?:[A-Z]\\d{2,4}[A-Z]|${AMINO_ACID}\\d+${AMINO_ACID}?|Delta\\w+|KO|WT|wt|fl|flox|null|mut|Cre|Tg)|` +
    '(?<=[A-Z0-9])(?:hi|high|lo|low|dim|bright|neg|pos|p)| (?:gene|protein|mRNA|cDNA|promoter|locus|transcript)s?| ?\\(?[-+](?:/[-+])?\\)?)$',
);
const MICRO_RNA =
  /^(?:[a-z]{3}-)?(?:(?:micro-? ?RNA|miRNA|miR)[- ]?(?=\d|let)|(?=let-?7))(let)?-?(\d+[a-z]?)(-\d(?!p))?(?:-?[35]p|\*)?$/i;
const INNER_ASIDE = /^(.+?) ?\(([^()]+)\)(.*)$/;

function withoutAffixes(text: string): string[] {
  const start = text.replace(SUFFIX, '');
  if (!PREFIX.test(text)) return [start];
  const core = start.replace(PREFIX, '');
  return [start, text.replace(PREFIX, ''), core, core.replace(PREFIX, '')];
}

function microRna(text: string): string[] {
  const [, family = '', number, copy] = MICRO_RNA.exec(text) ?? [];
  if (!number) return [];
  // A mature microRNA from several loci is filed under the first of them.
  return (copy ? [copy] : ['', '-1', 'a', 'a-1']).map((ending) => `MIR${family}${number}${ending}`);
}

/** "hepatocyte nuclear factor (HNF)-6" is both hepatocyte nuclear factor-6 and HNF-6. */
function aroundAside(text: string): string[] {
  if (!text.includes('(')) return [];
  const [, before, aside, after] = INNER_ASIDE.exec(text) ?? [];
  return aside ? [before + after, aside + after] : [];
}

/** p21WAF1 and p16INK4a give a size and then a name. */
function sizeAndName(text: string): string[] {
  return /^(p\d{2,3})[-/]?([A-Za-z]{3}.*)$/.exec(text)?.slice(1).reverse() ?? [];
}

/** Symbols shorten these words to a letter: IL-6 receptor is IL6R. */
function shortened(text: string): string[] {
  if (text.length < 9) return [];
  return [text.replace(/(?<=[A-Z0-9a-z])[- ]receptor(?: type| subtype)?/, ' R').replace(/[- ]ligand/, ' L')];
}

function singular(text: string): string[] {
  return text.length > 3 && text.endsWith('s') && !text.endsWith('ss') ? [text.slice(0, -1)] : [];
}

/** In order of trust. */
export const REWRITES = {
  affix: withoutAffixes,
  'micro-rna': microRna,
  aside: aroundAside,
  'size-and-name': sizeAndName,
  shortened,
  singular,
};
export type Rewrite = keyof typeof REWRITES;
const REWRITE_LIST = Object.entries(REWRITES) as [Rewrite, (text: string) => string[]][];

export function variantsOf(text: string): { text: string; rewrite: Rewrite }[] {
  const variants: { text: string; rewrite: Rewrite }[] = [];
  for (const [rewrite, formsOf] of REWRITE_LIST) {
    for (const variant of formsOf(text)) {
      if (variant !== text && !variants.some((known) => known.text === variant))
        variants.push({ text: variant, rewrite });
    }
  }
  return variants;
}
