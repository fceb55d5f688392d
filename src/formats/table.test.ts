import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTable, tsvRow } from './table.js';
import { collect, inMemory } from './test-support.js';

const cellsOf = async (content: string, options = {}) =>
  (await collect(readTable(inMemory(content), options))).map(({ cells }) => cells);

it('numbers rows by the line that they start on', async () => {
  expect(await collect(readTable(inMemory('sep=;\r\na;b\r\n;\r\n"c\r\nd";0,5\r\n\r\ne; f')))).toEqual([
    { line: 2, cells: ['a', 'b'] },
    { line: 4, cells: ['c\nd', '0,5'] },
    { line: 7, cells: ['e', 'f'] },
  ]);
});

it.each([
  [
    'a,b\nc,d\te\nf,g',
    [
      ['a', 'b'],
      ['c', 'd\te'],
      ['f', 'g'],
    ],
  ],
  ['a, "b, c"', [['a', 'b, c']]],
  [
    '"5 prime\t1\nx"\t2',
    [
      ['"5 prime', '1'],
      ['x"', '2'],
    ],
  ],
  ['"big" MAPK\t2",3"-ase', [['"big" MAPK', '2",3"-ase']]],
  [
    '1,2;3\n4,5\n6,7',
    [
      ['1', '2;3'],
      ['4', '5'],
      ['6', '7'],
    ],
  ],
])('reads %j', async (content, rows) => {
  expect(await cellsOf(content)).toEqual(rows);
});

it('reads back whatever a CSV library writes', async () => {
  const cell = fc
    .string({ unit: fc.constantFrom('a', ' ', '"', ',', ';', '\t', '\n', 'β') })
    .map((text) => text.trim() || 'x');
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
  const property = fc.asyncProperty(rows, fc.constantFrom('\t', ',', ';'), async (table, delimiter) => {
    expect(await cellsOf(stringify(table, { delimiter }), { delimiter, multiline: true })).toEqual(table);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it('writes text that a spreadsheet keeps as text, and numbers as numbers', () => {
  expect(tsvRow(['=1+1', ' +a', '-b', '@c', '"=2"', 'd\te\nf', -1.5])).toBe(
    `'=1+1\t'+a\t'-b\t'@c\t"""=2"""\td e f\t-1.5\n`,
  );
});
