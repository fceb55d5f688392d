import { arraysUnder, type Container, unpackContainer } from '../formats/container.js';
import { hashText } from '../text/hash.js';
import { KEYS_VERSION, nameKey } from '../text/keys.js';
import { countUpTo } from '../text/span.js';
import { type DictionaryContents, type DictionarySource, NAME_KINDS, type NameKind } from './gene-record.js';
import { KeyIndex } from './key-index.js';
import { DICTIONARY_FORMAT, type DictionaryHeader, packIndexes } from './pack.js';
import { Statistics } from './statistics.js';
import { StringTable } from './string-table.js';
import { TokenIndex, type Tokenization } from './token-index.js';

export const HUMAN_TAXON = '9606';
const LONGEST_SYMBOL = 10;

/** An opened dictionary file. A `gene` or `name` argument is a position in it; `geneId` is the Entrez Gene ID. */
export class Dictionary {
  /** Such as `human@4d5e6f`. */
  readonly label: string;
  readonly taxon: string;
  readonly sources: DictionarySource[];
  readonly names: StringTable;
  readonly nameGenes: Int32Array;
  /** Positions in `NAME_KINDS`. */
  readonly nameKinds: Uint8Array;
  /** A gene's names run from its entry to the next gene's. */
  readonly nameStarts: Int32Array;
  readonly keys: KeyIndex;
  readonly statistics: Statistics;
  readonly hasBlockedNames: boolean;
  private readonly header: DictionaryHeader;
  private readonly geneIds: Float64Array;
  private readonly geneTypes: Uint8Array;
  private readonly nameSources: Uint8Array;
  private readonly symbols: StringTable;
  private readonly bands: StringTable;
  private readonly blocked: Set<string>;
  private readonly hasAddedNames: boolean;
  private readonly tokenIndexes = new Map<Tokenization, TokenIndex>();

  private constructor({ header, arrays, fingerprint }: Container<DictionaryHeader>) {
    this.header = header;
    this.label = `${header.name}@${fingerprint}`;
    this.taxon = header.taxon;
    this.sources = header.sources;
    this.geneIds = arrays.geneIds as Float64Array;
    this.geneTypes = arrays.geneTypes as Uint8Array;
    this.symbols = new StringTable(arraysUnder('symbols', arrays));
    this.bands = new StringTable(arraysUnder('bands', arrays));
    this.names = new StringTable(arraysUnder('names', arrays));
    this.nameStarts = arrays.nameStarts as Int32Array;
    this.nameGenes = arrays.nameGenes as Int32Array;
    this.nameKinds = arrays.nameKinds as Uint8Array;
    this.nameSources = arrays.nameSources as Uint8Array;
    this.statistics = new Statistics(arraysUnder('statistics', arrays), header.contextWords);
    this.blocked = new Set(header.blocked.map(({ text, geneId = '' }) => `${nameKey(text)} ${geneId}`));
    this.hasBlockedNames = this.blocked.size > 0;
    this.hasAddedNames = this.nameKinds.includes(NAME_KINDS.indexOf('added'));
    const indexes = header.keysVersion === KEYS_VERSION ? arrays : packIndexes(this.names.all());
    this.keys = new KeyIndex(arraysUnder('keys', indexes));
    this.tokenIndexes.set('terms', new TokenIndex(arraysUnder('terms', indexes)));
  }

  /** `source` names the file in errors. */
  static open(bytes: Uint8Array, source: string): Dictionary {
    return new Dictionary(unpackContainer(bytes, 'dictionary', DICTIONARY_FORMAT, source));
  }

  get geneCount(): number {
    return this.geneIds.length;
  }

  get nameCount(): number {
    return this.names.length;
  }

  geneId(gene: number): string {
    return String(this.geneIds[gene]);
  }

  /** `geneId` as a number. */
  geneNumber(gene: number): number {
    return this.geneIds[gene];
  }

  /** The gene with this Entrez Gene ID, or -1. */
  findGene(geneId: string | number): number {
    const gene = countUpTo(this.geneIds, Number(geneId)) - 1;
    return this.geneIds[gene] === Number(geneId) ? gene : -1;
  }

  symbol(gene: number): string {
    return this.symbols.at(gene);
  }

  band(gene: number): string {
    return this.bands.at(gene);
  }

  geneType(gene: number): string {
    return this.header.geneTypes[this.geneTypes[gene]];
  }

  citations(gene: number): number {
    return this.statistics.citations[gene];
  }

  namesOf(gene: number): number[] {
    const names: number[] = [];
    for (let name = this.nameStarts[gene]; name < this.nameStarts[gene + 1]; name++) names.push(name);
    return names;
  }

  /** The gene's official full name, or an empty string. */
  fullName(gene: number): string {
    const name = this.namesOf(gene).find((candidate) => this.nameKind(candidate) === 'name');
    return name === undefined ? '' : this.names.at(name);
  }

  nameKind(name: number): NameKind {
    return NAME_KINDS[this.nameKinds[name]];
  }

  /** Whether the name is too long to be a symbol. */
  isSpelledOut(name: number): boolean {
    return this.names.byteLength(name) > LONGEST_SYMBOL;
  }

  nameSource(name: number): string {
    return this.header.nameSources[this.nameSources[name]];
  }

  /** The names whose `nameKey` is `key`. */
  namesWithKey(key: string): number[] {
    return key ? this.keys.exact.all(hashText(key)).filter((name) => nameKey(this.names.at(name)) === key) : [];
  }

  /** Whether the user blocked the names with this key: for `gene`, or for every gene. */
  isBlocked(key: string, gene?: number): boolean {
    if (!this.hasBlockedNames) return false;
    return this.blocked.has(`${key} `) || (gene !== undefined && this.blocked.has(`${key} ${this.geneId(gene)}`));
  }

  /** Whether the user added a name whose key has this hash. */
  isAddedKey(keyHash: number): boolean {
    return this.hasAddedNames && this.keys.exact.all(keyHash).some((name) => this.nameKind(name) === 'added');
  }

  isBlockedName(name: number): boolean {
    return this.hasBlockedNames && this.isBlocked(nameKey(this.names.at(name)), this.nameGenes[name]);
  }

  /** The file holds the default model's index. The others are built on first use, in under a second. */
  tokenIndex(tokenization: Tokenization): TokenIndex {
    let index = this.tokenIndexes.get(tokenization);
    if (!index) {
      index = new TokenIndex(TokenIndex.pack(this.names.all(), tokenization));
      this.tokenIndexes.set(tokenization, index);
    }
    return index;
  }

  contents(): DictionaryContents {
    const { name, taxon, sources, blocked } = this.header;
    const genes = Array.from({ length: this.geneCount }, (_, gene) => {
      const statistics = this.statistics.unpack(gene, (partner) => this.geneId(partner));
      return {
        geneId: this.geneId(gene),
        symbol: this.symbol(gene),
        type: this.geneType(gene),
        band: this.band(gene),
        names: this.namesOf(gene).map((n) => ({
          text: this.names.at(n),
          kind: this.nameKind(n),
          source: this.nameSource(n),
        })),
        ...(statistics && { statistics }),
      };
    });
    return { name, taxon, sources, blocked, genes };
  }
}
