/** Texts whose gene mentions are marked, for training and scoring a tagger. */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Dictionary } from '../dictionary/dictionary.js';
import { InputError } from '../errors.js';
import { scoreMentions } from '../evaluate/mentions.js';
import type { Scores } from '../evaluate/scores.js';
import { type Bc2gmSentence, readBc2gm } from '../formats/bc2gm.js';
import type { Document } from '../formats/document.js';
import { listInputFiles } from '../formats/files.js';
import { TagStage } from '../pipeline/stages.js';
import type { TaggerModel } from '../tag/tagger-model.js';
import type { Span } from '../text/span.js';
import { type CorpusFiles, corpusName, readDistinct } from './corpus.js';
import { exampleOfSentence, type TaggerExample } from './tagger.js';

export interface MarkedText extends TaggerExample {
  /** Other boundaries that count as right. */
  alternatives: Span[];
}

const SENTENCES = /\.in(\.gz)?$/i;
const MENTIONS = /\.eval(\.gz)?$/i;

export function markedSentence(sentence: Bc2gmSentence): MarkedText {
  return { ...exampleOfSentence(sentence), alternatives: sentence.alternatives };
}

export function mentionsOf({ annotations = [] }: Document): Span[] {
  // A span that names genes of two species is annotated twice.
  const names = annotations.filter(({ kind }) => kind !== 'other');
  return [...new Map(names.map((name) => [`${name.start} ${name.end}`, name])).values()];
}

/** BC2GM's files among `paths`, or beside its sentences. */
async function readSentences(paths: readonly string[], name: string): Promise<MarkedText[]> {
  const sentenceFiles = paths.filter((path) => SENTENCES.test(path));
  if (sentenceFiles.length !== 1) {
    const found = sentenceFiles.join(', ') || 'none';
    throw new InputError(`${name}: expected one BC2GM sentence file, such as train.in, but found ${found}`);
  }
  const given = paths.filter((path) => MENTIONS.test(path));
  const beside = ['GENE.eval', 'ALTGENE.eval'].map((file) => join(dirname(sentenceFiles[0]), file));
  const spanFiles = [...given, ...beside.filter((path) => existsSync(path))];
  const isAlternatives = (path: string): boolean => /^alt/i.test(basename(path));
  const mentions = spanFiles.find((path) => !isAlternatives(path));
  if (!mentions) throw new InputError(`${sentenceFiles[0]}: found no GENE.eval beside it; give that file too`);
  return (await readBc2gm(sentenceFiles[0], mentions, spanFiles.find(isAlternatives))).map(markedSentence);
}

/** Families and domains count as genes, as they do in BC2GM. */
export async function readMarkedTexts(files: CorpusFiles): Promise<MarkedText[]> {
  const paths = listInputFiles(files.inputs);
  const texts = paths.some((path) => SENTENCES.test(path) || MENTIONS.test(path))
    ? await readSentences(paths, corpusName(files))
    : (await readDistinct(files)).map((document) => ({ document, marksFamilies: false, alternatives: [] }));
  if (texts.every(({ document }) => mentionsOf(document).length === 0))
    throw new InputError(`${corpusName(files)}: marks no gene mentions; give BC2GM's files, PubTator or BioC`);
  return texts;
}

/** By the rules of the BioCreative II gene mention task. */
export function scoreTagger(tagger: TaggerModel, texts: readonly MarkedText[], dictionary: Dictionary): Scores {
  const stage = new TagStage(tagger, dictionary);
  const predicted = texts.map(({ document }) => {
    const { spans, tokens, folded } = stage.tag(document);
    return spans.map(({ first, last }) => folded.toOriginal({ start: tokens.starts[first], end: tokens.ends[last] }));
  });
  return scoreMentions(
    texts.map(({ document, alternatives }) => ({ mentions: mentionsOf(document), alternatives })),
    predicted,
  );
}
