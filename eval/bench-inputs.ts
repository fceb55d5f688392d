import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { seededRandom } from '../src/learn/random.js';
import { run } from './command.js';
import { cachePath, dataPath } from './data.js';

/** Of the words in each further copy. That is some six new words an abstract, more than real text brings. */
const NEW_WORD_SHARE = 0.03;

/** Abstracts a second that CRFsuite's C code decodes. The first call installs it and trains its model. */
export function crfsuiteRate(): number {
  mkdirSync(cachePath(), { recursive: true });
  const python = process.env.CRFSUITE_PYTHON ?? cachePath('crfsuite/bin/python');
  if (!process.env.CRFSUITE_PYTHON && !existsSync(python)) {
    run(['micromamba', 'create', '-y', '-p', cachePath('crfsuite'), '-c', 'conda-forge', 'python-crfsuite']);
  }
  const { out } = run([python, dataPath('../crfsuite_baseline.py'), cachePath('crfsuite.model')]);
  return (JSON.parse(out) as { decode_only: number }).decode_only;
}

/** Writes a PubMed file's records several times over, with ever new words, since mere repeats would flatter caches. */
export function writeGrowingInput(source: string, copies: number, path: string): void {
  const xml = gunzipSync(readFileSync(source)).toString('latin1');
  const [start, end] = [xml.indexOf('<PubmedArticle>'), xml.lastIndexOf('</PubmedArticleSet>')];
  const random = seededRandom(1);
  const coin = (word: string): string =>
    random() < NEW_WORD_SHARE
      ? word + Array.from({ length: 4 }, () => String.fromCharCode(97 + random() * 26)).join('')
      : word;
  const packed = (text: string): Buffer => gzipSync(Buffer.from(text, 'latin1'), { level: 1 });
  writeFileSync(path, packed(xml.slice(0, end)));
  for (let copy = 1; copy < copies; copy++) {
    // A word between two spaces is never part of a tag or of a character reference.
    const records = xml.slice(start, end).split(/(?=<PubmedArticle>)/);
    appendFileSync(path, packed(records.map((record) => record.replace(/(?<= )\w+(?= )/g, coin)).join('')));
  }
  appendFileSync(path, packed(xml.slice(end)));
}
