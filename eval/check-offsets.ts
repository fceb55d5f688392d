// Checks that every mention's offsets, counted in code points, slice to its text in the JSONL that the command writes.
import assert from 'node:assert/strict';
import { listInputFiles } from '../src/formats/files.js';
import type { Result } from '../src/formats/result.js';
import { BUNDLED_MODELS } from '../src/pipeline/model.js';
import { genepin } from './command.js';
import { dataPath } from './data.js';

const FORMATS = ['pubmed-xml', 'medline', 'pubtator', 'bioc-xml', 'bioc-json', 'jats', 'pubmed-csv'];
/** Real abstracts seldom have a character that JavaScript counts twice, so one text is full of them. */
const ASTRAL = '𝛼𝛽 TP53 binds 😀 MDM2.\r\n\r\nTNF‐𝛼 and IL‑1β raise 𝒳 STAT3 and ERK1/2.';

const inputs = [
  ...listInputFiles(FORMATS.map((folder) => dataPath('inputs', folder))),
  ...listInputFiles([dataPath('inputs/near-misses')]).filter((file) => file.endsWith('.ris')),
  ...process.argv.slice(2),
  '-',
];

for (const model of BUNDLED_MODELS) {
  const { out } = genepin(['normalize', ...inputs, '--model', model, '--with-text'], { input: ASTRAL });
  const results = out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Partial<Result>);
  let checked = 0;
  let shifted = 0;
  for (const { id, text = '', mentions = [] } of results) {
    const codePoints = [...text];
    for (const mention of mentions) {
      const { start, end } = mention;
      assert.ok(start < end, `${model}, ${id}: the mention at ${start} is empty`);
      assert.equal(codePoints.slice(start, end).join(''), mention.text, `${model}, ${id}: ${start} to ${end}`);
      checked++;
      if (text.slice(start, end) !== mention.text) shifted++;
    }
  }
  assert.ok(shifted > 0, 'no mention tells code points from string indices');
  console.log(
    `${model}: ${checked} mentions in ${results.length} records of ${inputs.length} inputs slice to their text.`,
  );
}
