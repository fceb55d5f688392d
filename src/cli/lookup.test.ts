import { Command } from 'commander';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { REFERENCE, SampleFolder } from '../dictionary/sources/test-samples.js';
import { register } from './lookup.js';

const folder = new SampleFolder();
const dict = folder.write('reference', REFERENCE);
afterAll(() => folder.remove());
afterEach(() => vi.restoreAllMocks());

async function lookup(...args: string[]) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(console, 'error').mockReturnValue();
  const program = new Command().exitOverride();
  register(program);
  await program.parseAsync(['lookup', '--dict', dict, ...args], { from: 'user' });
  return write.mock.calls.map(([text]) => text).join('');
}

test.each([
  ['tumor protein, p53\n\np21\n', []],
  ['\ufeffGene\r\n"tumor protein, p53"\r\np21\r\n', []],
  ['My hits\nlogFC;Symbol\n1,5;tumor protein, p53\n2,5;p21\n', []],
  ['Gene,Target\nA,"tumor protein, p53"\nB,p21\n', ['--column', 'target']],
])('reads the names of %j', async (contents, flags) => {
  const results = JSON.parse(await lookup('--json', '--file', folder.write('names', contents), ...flags));
  expect(results).toMatchObject([
    { name: 'tumor protein, p53', candidates: [{ geneId: '7157' }] },
    { name: 'p21', candidates: [{ geneId: '1026' }] },
  ]);
});

test('TSV has a row for an unknown name, which stays text', async () => {
  expect((await lookup('--format', 'tsv', 'p53', '=cmd')).split('\n').slice(1)).toEqual([
    'p53\tunique\t1\t7157\tTP53\texact\t1\talias\tP53\ttumor protein p53',
    "'=cmd\tunknown\t\t\t\t\t\t\t\t",
    '',
  ]);
});

test('names a missing column and an empty file', async () => {
  await expect(lookup('--file', folder.write('a', 'x,y\n'), '--column', 'z')).rejects.toThrow('found no column "z"');
  await expect(lookup('--file', folder.write('b', ''))).rejects.toThrow('holds no names');
});
