import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { bundledPath } from '../bundled.js';
import { COMMAND } from './test-support.js';

const EXAMPLES = bundledPath('examples/abstracts.xml');
const TEXT = '🧬 In human cells, tumor necrosis factor (TNF) induces p21.';

function genepin(args, input = '') {
  return spawnSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', input });
}

describe.each(['default', 'paper'])('with the %s model', (model) => {
  test.each([[['--text', TEXT]], [['--text', TEXT, '--threshold', '1', '--keep-nonhuman']]])(
    'JSON holds what normalize %j gives',
    (args) => {
      const { result, mentions } = JSON.parse(genepin(['explain', ...args, '--model', model, '--json']).stdout);
      expect(result).toEqual(JSON.parse(genepin(['normalize', ...args, '--model', model, '--with-text']).stdout));
      expect(mentions.map(({ start, end }) => [...TEXT].slice(start, end).join(''))).toEqual(
        result.mentions.map(({ text }) => text),
      );
    },
  );

  test('the text covers every step', () => {
    const { stdout } = genepin(['explain', '--text', TEXT, '--model', model]);
    for (const part of [
      /tagger's confidence/,
      /CDKN1A +1026 +1\.00/,
      /Tie: .*CDKN1A/,
      /for +\+\d/,
      /log-odds add up/,
    ]) {
      expect(stdout).toMatch(part);
    }
    expect(stdout.includes('defines TNF as “tumor necrosis factor”')).toBe(model === 'default');
  });
});

test('a record is found by its PMID, and its highest version counts', () => {
  const record = (version, title) =>
    `<PubmedArticle><MedlineCitation><PMID Version="${version}">7</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`;
  const xml = `<PubmedArticleSet>${record(2, 'New')}${record(1, 'Old')}</PubmedArticleSet>`;
  expect(JSON.parse(genepin(['explain', '--pmid', 'PMID: 7', '--json'], xml).stdout).result.text).toBe('New');
});

test("a text's control characters never reach the terminal", () => {
  const { stdout } = genepin(['explain', '--text', 'Human \x1b[2J BRCA1 gene \x07']);
  expect(stdout).toContain('[BRCA1]');
  expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
});

test.each([
  [['explain', EXAMPLES], 2, 'choose one with --pmid'],
  [['explain', EXAMPLES, '--pmid', '1'], 1, 'has no record "1"'],
  [['explain', EXAMPLES, '--text', 'a'], 2, 'not both'],
  [['explain', 'missing.xml'], 1, 'no such file'],
  [['serve', '--host', ''], 2, '--host is empty'],
  [['serve', '--port', '0', '--model', EXAMPLES], 1, 'abstracts.xml'],
])('%j fails in one line', (args, status, cause) => {
  const { stderr, ...outcome } = genepin(args);
  expect(outcome.status).toBe(status);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
});

describe('--report', () => {
  const folder = mkdtempSync(join(tmpdir(), 'genepin-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const [gold, report] = ['gold.tsv', 'report.html'].map((name) => join(folder, name));
  writeFileSync(gold, '1\t7157\tp53\n');

  test('score names missed genes, keeps markup as text, and needs no confidences', () => {
    const { stdout } = genepin(['score', '-', '--gold', gold, '--report', report], '1\t672\t<u>x</u>\n');
    expect(stdout).toContain('TP 0, FP 1, FN 1');
    expect(readFileSync(report, 'utf8')).toMatch(/need confidences[^]*&lt;u&gt;x[^]*Missed genes[^]*TP53/);
  });

  test('aggregate lists the evidence', () => {
    genepin(['aggregate', '--report', report], genepin(['normalize', EXAMPLES]).stdout);
    expect(readFileSync(report, 'utf8')).toMatch(/gene\/5728">PTEN<.*PTEN \(1\).*99000001/);
  });

  test('an input is never overwritten', () => {
    expect(genepin(['score', '-', '--gold', gold, '--report', gold], '1\t672\n').status).toBe(2);
    expect(readFileSync(gold, 'utf8')).toBe('1\t7157\tp53\n');
  });
});
