import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SampleFolder } from '../dictionary/sources/test-samples.js';
import { seededRandom } from '../learn/random.js';
import { dictionaryFile } from '../match/test-support.js';
import { loadModel } from '../pipeline/model.js';
import { COMMAND } from './test-support.js';

const STEMS = ['ZORB', 'QUIL', 'VEXA', 'MURK', 'TWIL', 'JOLT'];
const GENES = STEMS.flatMap((stem) =>
  [1, 2, 3].map((n) => [`${stem}${n}`, `${stem.toLowerCase()}in kinase ${n}`, ...(n < 3 ? [`${stem}X`] : [])]),
).map((names, i) => (i % 6 === 0 ? [...names, `${names[2]} ligand`] : names));

/** Exact names, misspellings, ties, and families that are marked but have no ID. */
function madeUpMentions(random) {
  return Array.from({ length: 4 }, () => {
    const gene = Math.floor(random() * GENES.length);
    const [symbol, name, shared = symbol] = GENES[gene];
    const forms = [symbol, symbol, name, name.replace('in ', 'ins '), shared, name.slice(0, -2)];
    const form = Math.floor(random() * forms.length);
    return { text: forms[form], geneId: form === 5 || random() < 0.1 ? '' : String(gene + 1) };
  });
}

function corpusOf(firstId, count, mentionsOf) {
  const random = seededRandom(firstId);
  return Array.from({ length: count }, (_, i) => {
    const id = firstId + i;
    const title = 'A study of human cells.';
    let text = title;
    const spans = mentionsOf(random).map((mention) => {
      text += random() < 0.5 ? ' We found more ' : ' Patients lacked ';
      const start = text.length;
      text += `${mention.text} in the liver.`;
      return { ...mention, start, end: start + mention.text.length };
    });
    return { id, title, abstract: text.slice(title.length + 1), text, spans };
  });
}

const lines = (rows) => rows.map((row) => `${row}\n`).join('');
const asTable = (corpus) =>
  lines(['pmid\ttitle\tabstract', ...corpus.map((d) => `${d.id}\t${d.title}\t${d.abstract}`)]);
const asGold = (corpus) =>
  lines(corpus.flatMap((d) => d.spans.filter((s) => s.geneId).map((s) => `${d.id}\t${s.geneId}`)));
const asPubTator = (corpus) =>
  lines(
    corpus.flatMap(({ id, title, abstract, spans }) => [
      `${id}|t|${title}\n${id}|a|${abstract}`,
      ...spans.map((s) => [id, s.start, s.end, s.text, s.geneId ? 'Gene' : 'FamilyName', s.geneId].join('\t')),
      '',
    ]),
  );

const folder = new SampleFolder();
afterAll(() => folder.remove());
const bytesOf = (name) => readFileSync(`${folder.path}/${name}`);

function run(command) {
  const { stdout, stderr, status } = spawnSync(process.execPath, [COMMAND, ...command.split(' ')], {
    cwd: folder.path,
    encoding: 'utf8',
  });
  return { out: stdout, err: stderr, status };
}

function json(command) {
  const { out, err, status } = run(command);
  expect(status, err).toBe(0);
  return JSON.parse(out);
}

const OWN = '--tagger my.tagger --dict my.dict';
const training = corpusOf(100, 40, madeUpMentions);
const unseen = corpusOf(500, 25, madeUpMentions);

beforeAll(() => {
  folder.write('my.dict', dictionaryFile(GENES));
  for (const [name, corpus] of Object.entries({ train: training, test: unseen, few: training.slice(0, 3) })) {
    folder.write(`${name}.pubtator`, asPubTator(corpus));
    folder.write(`${name}.tsv`, asTable(corpus));
    folder.write(`${name}.gold`, asGold(corpus));
  }
  json('train tagger train.pubtator -o my.tagger --json');
});

describe('train tagger', () => {
  test('learns from PubTator, and the same seed gives the same bytes', () => {
    const { mentions, scores } = json('train tagger train.pubtator --test test.pubtator -o again.tagger --json');
    expect(mentions).toBe(160);
    expect(scores).toMatchObject({ tp: 100, fp: 0, fn: 0 });
    expect(bytesOf('again.tagger').equals(bytesOf('my.tagger'))).toBe(true);
  });

  test("reads BC2GM's files, and accepts its alternative spans", () => {
    const visible = (text, end) => text.slice(0, end).replaceAll(' ', '').length;
    const marks = (longer) =>
      lines(
        training.flatMap(({ id, text, spans }) =>
          spans.map(({ start, end }) => `S${id}|${visible(text, start)} ${visible(text, end) - 1 + longer}|`),
        ),
      );
    folder.write('gm.in', lines(training.map(({ id, text }) => `S${id} ${text}`)));
    folder.write('GENE.eval', marks(0));
    folder.write('long.eval', marks(2));
    folder.write('alt.eval', marks(0));
    const found = (files) => json(`train tagger gm.in --test gm.in ${files} -o gm.tagger --json`).scores.tp;
    expect(found('long.eval')).toBe(0);
    expect(found('long.eval alt.eval')).toBe(160);
  });
});

describe('train filter and sweep', () => {
  test.each([
    ['tfidf', 'discard', 0.5],
    ['jaro', 'substring', 0.7],
    ['jaro-winkler', 'discard', 0.99],
  ])('%s, %s, δ %d: a sweep gives what train, normalize and score give', (metric, ties, delta) => {
    const rowOf = (corpus) =>
      json(`sweep ${corpus} ${OWN} --metric ${metric} --delta 0.5:0.9:0.2,0.99 --seed 3 --json`).rows.find(
        (row) => row.tieRule === ties && row.delta === delta,
      );
    const setting = `--metric ${metric} --ties ${ties} --delta ${delta} --seed 3`;
    const trained = json(`train filter train.tsv --gold train.gold ${OWN} ${setting} -o p.model --json`);
    expect(rowOf('train.tsv --gold train.gold')).toMatchObject({ step2: trained.baseline, step3: trained.scores });

    const { step2, step3 } = rowOf('test.tsv --gold test.gold --train train.tsv --train-gold train.gold');
    const scored = (flags) => {
      expect(run(`normalize test.tsv --model p.model --dict my.dict ${flags}`).status).toBe(0);
      return json('score out.jsonl --gold test.gold --json');
    };
    expect(scored('--threshold 0 -o out.jsonl')).toMatchObject(step2);
    expect(scored('-o out.jsonl')).toMatchObject(step3);
    expect(step3.tp).toBeGreaterThan(20);
    if (metric === 'jaro') expect(step3.precision).toBeGreaterThan(step2.precision);
  });

  test('the same labels and seed give the same bytes, from a gold list or from annotations', () => {
    json(`train filter train.tsv --gold train.gold ${OWN} -o a.model --json`);
    json(`train train.pubtator --kind paper ${OWN} -o b.model --json`);
    json(`train train.pubtator --kind paper ${OWN} --seed 2 -o c.model --json`);
    expect(bytesOf('a.model').equals(bytesOf('b.model'))).toBe(true);
    expect(bytesOf('a.model').equals(bytesOf('c.model'))).toBe(false);
    expect(loadModel(`${folder.path}/a.model`).filter.ensemble.features).toHaveLength(30);
  });

  test('a range has both its ends, and the report is written', () => {
    const { out } = run(`sweep train.pubtator ${OWN} --metric tfidf --ties discard --delta 0.7:1:0.1 --report r.html`);
    const rows = out.trim().split('\n');
    expect(rows.map((row) => row.split('\t')[2])).toEqual(['delta', '0.7', '0.8', '0.9', '1']);
    expect(String(bytesOf('r.html'))).toContain('tfidf');
  });

  test('warns of gold without a text, repeated documents, and testing on training documents', () => {
    folder.write('more.gold', asGold([...training, ...unseen]));
    const { err } = run(`sweep train.tsv few.tsv --gold more.gold --train train.pubtator ${OWN} --delta 1`);
    expect(err).toMatch(/last copy is used of 3 documents[^]*lack of a text: 25 documents[^]*also has 40 documents/);
  });

  test.each([
    [`train train.tsv -o x ${OWN}`, 1, 'train.tsv: has no gene annotations'],
    [`train few.pubtator -o x ${OWN}`, 1, 'too little to train on'],
    [`train train.tsv --gold test.gold -o x ${OWN}`, 1, 'share no document'],
    [`train train.tsv --gold train.gold --kind default -o x`, 2, 'a gold list trains the paper kind'],
    [`train train.pubtator --delta 1.5 -o x`, 2, 'from 0 to 1'],
    [`train train.pubtator --kind paper --tagger default -o x`, 1, 'suits only the default kind'],
    [`train train.pubtator -o train.pubtator`, 2, 'is one of the'],
    [`train train.pubtator -o no/x`, 1, 'no such file or folder'],
    [`train tagger train.tsv -o x`, 1, 'marks no gene mentions'],
    [`sweep train.pubtator --delta 0.5,-0.1`, 2, 'from 0 to 1'],
    [`sweep train.pubtator --delta 0.9:0.5:0.1`, 2, 'must rise'],
    [`sweep train.pubtator --delta 0.5:1:0`, 2, 'must rise'],
    [`sweep train.pubtator --delta 0.5-0.9`, 2, 'FROM:TO:STEP'],
    [`sweep train.pubtator --metric jaro,cosine`, 2, 'Choose from'],
  ])('%s is refused in one line', (command, status, cause) => {
    const result = run(command);
    expect(result).toMatchObject({ status, out: '', err: expect.stringContaining(cause) });
    expect(result.err.trim().split('\n')).toHaveLength(1);
    expect(existsSync(`${folder.path}/x`)).toBe(false);
  });
});

test('twenty annotated abstracts teach the default model a name, and it forgets neither genes nor species', () => {
  const names = Object.entries({ TP53: '7157', BRCA1: '672', PTEN: '5728', KRAS: '3845' });
  const corpus = corpusOf(900, 20, (random) =>
    [['Zorblin', '1956'], names[Math.floor(random() * names.length)]].map(([text, geneId]) => ({ text, geneId })),
  );
  folder.write('own.pubtator', asPubTator(corpus));
  const { kind, scores, baseline } = json('train own.pubtator -o own.model --json');
  expect(kind).toBe('default');
  expect(baseline.recall).toBeLessThanOrEqual(0.5);
  expect(scores.f1).toBeGreaterThan(0.9);

  folder.write('new.txt', 'Human patients lacked Zorblin and carried mutations in BRAF and NRAS.');
  const symbols = json('normalize new.txt --model own.model').genes.map(({ symbol }) => symbol);
  expect(symbols.sort()).toEqual(['BRAF', 'EGFR', 'NRAS']);
  folder.write('mouse.txt', 'Braf knockout mice lacked murine Braf in the mouse liver.');
  expect(json('normalize mouse.txt --model own.model').genes).toEqual([]);

  json('train filter own.pubtator -o same.model --json');
  expect(bytesOf('same.model').equals(bytesOf('own.model'))).toBe(true);
});
