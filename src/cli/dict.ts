import { Presets, SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import { BUNDLED_DICTIONARY } from '../bundled.js';
import { buildDictionary, checkWritable, saveDictionary } from '../dictionary/build.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { downloadDictionary, type DownloadProgress, PUBLISHERS } from '../dictionary/download.js';
import { NAME_KINDS } from '../dictionary/gene-record.js';
import { UsageError } from '../errors.js';
import { readShared } from '../formats/container.js';
import { warn, wholeNumberParser } from './options.js';

interface BuildFlags {
  output: string;
  names?: string[];
}

interface DownloadFlags extends BuildFlags {
  geneInfoUrl: string;
  hgncUrl: string;
  timeout: number;
}

const count = (number: number): string => number.toLocaleString('en-US');

async function save(path: string, bytes: Uint8Array): Promise<void> {
  await saveDictionary(path, bytes);
  const { label, geneCount, nameCount } = Dictionary.open(bytes, path);
  console.error(`Wrote ${path} (${label}): ${count(geneCount)} genes, ${count(nameCount)} names.`);
}

async function build(sources: string[], { output, names = [] }: BuildFlags): Promise<void> {
  if (sources.length + names.length === 0) throw new UsageError('give at least one source, or --names');
  const paths = sources.map((source) => (source === 'bundled' ? BUNDLED_DICTIONARY : source));
  checkWritable(output, [...sources.filter((source) => !source.endsWith('.dict')), ...names]);
  await save(output, await buildDictionary(paths, { nameTables: names, warn }));
}

async function download({ output, names = [], geneInfoUrl, hgncUrl, timeout }: DownloadFlags): Promise<void> {
  checkWritable(output, names);
  const bar = new SingleBar({ format: '{bar} {megabytes} MB', barsize: 30 }, Presets.shades_classic);
  let current = '';
  const onProgress = ({ file, bytes, total }: DownloadProgress): void => {
    const payload = { megabytes: (bytes / 1e6).toFixed(1) + (total ? ` of ${(total / 1e6).toFixed(1)}` : '') };
    if (file !== current) {
      bar.stop();
      console.error(`Downloading ${(current = file)}`);
      bar.start(total ?? Infinity, bytes, payload);
    }
    bar.update(bytes, payload);
  };
  const urls = { geneInfo: geneInfoUrl, hgnc: hgncUrl };
  const options = { nameTables: names, warn, timeoutSeconds: timeout, onProgress };
  await save(output, await downloadDictionary(urls, options).finally(() => bar.stop()));
}

function info(path: string = BUNDLED_DICTIONARY, { json }: { json?: boolean }): void {
  const dictionary = Dictionary.open(readShared(path), path);
  const { taxon, sources, genes, blocked } = dictionary.contents();
  const names = genes.flatMap((gene) => gene.names);
  const kinds = NAME_KINDS.map((kind) => [kind, names.filter((name) => name.kind === kind).length] as const);
  const summary = {
    dictionary: dictionary.label,
    taxon,
    genes: genes.length,
    genesWithStatistics: genes.filter((gene) => gene.statistics).length,
    names: names.length,
    namesByKind: Object.fromEntries(kinds),
    blockedNames: blocked.length,
    sources,
  };
  const lines = [
    ['Dictionary', summary.dictionary],
    ['Taxon', taxon],
    ['Genes', `${count(summary.genes)} (${count(summary.genesWithStatistics)} with statistics)`],
    ['Names', count(summary.names)],
    ...kinds.filter(([, number]) => number > 0).map(([kind, number]) => [`  ${kind}`, count(number)]),
    ['Blocked names', count(summary.blockedNames)],
    ...sources.map(({ name, file, date, terms }) => [
      'Source',
      `${name}: ${[file, date].filter(Boolean).join(', ')}${terms ? ` (${terms})` : ''}`,
    ]),
  ];
  console.log(json ? JSON.stringify(summary, null, 2) : lines.map(([key, value]) => key.padEnd(19) + value).join('\n'));
}

export function register(program: Command): void {
  const collect = (path: string, earlier: string[] = []): string[] => [...earlier, path];
  const namesOption = [
    '--names <file>',
    'a table of names to add and block (name, gene_id or symbol, action)',
  ] as const;
  const dict = program
    .command('dict')
    .description('Build, download or describe a gene dictionary.')
    .addHelpText('after', '\nExample:\n  genepin dict download -o current.dict');
  dict
    .command('build')
    .description('Merge files of gene names into a dictionary.')
    .argument(
      '[sources...]',
      'in any order: NCBI gene_info, the HGNC complete set, a UniProt table, a BioCreative lexicon, a table of names, ' +
        'a genepin dictionary, or the word "bundled"',
    )
    .requiredOption('-o, --output <file>', 'where to write the dictionary')
    .option(...namesOption, collect)
    .addHelpText(
      'after',
      '\nExamples:\n  genepin dict build Homo_sapiens.gene_info.gz hgnc_complete_set.txt -o human.dict' +
        '\n  genepin dict build bundled --names my-names.csv -o mine.dict',
    )
    .action(build);
  dict
    .command('download')
    .description("Get today's human gene_info and HGNC files and build a dictionary of them.")
    .option('-o, --output <file>', 'where to write the dictionary', 'current.dict')
    .option(...namesOption, collect)
    .option('--gene-info-url <url>', 'where to get gene_info', PUBLISHERS.geneInfo)
    .option('--hgnc-url <url>', 'where to get the HGNC complete set', PUBLISHERS.hgnc)
    .option('--timeout <seconds>', 'how long a server may stay silent', wholeNumberParser(1, 300), 60)
    .addHelpText('after', '\nExample:\n  genepin dict download -o current.dict')
    .action(download);
  dict
    .command('info')
    .description("Show a dictionary's size, sources and terms.")
    .argument('[file]', 'a dictionary (default: the bundled one)')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  genepin dict info current.dict --json')
    .action(info);
}
