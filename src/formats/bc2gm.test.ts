import { expect, it } from 'vitest';
import { readBc2gm } from './bc2gm.js';
import { inMemory, readAll } from './test-support.js';

const SENTENCES = 'P00000001T0000 We saw  protein kinase C rise\r\nP00000001A0001 Nothing.\r\n';
const read = (mentions: string) =>
  readBc2gm(inMemory(SENTENCES), inMemory(mentions, 'GENE.eval'), inMemory('P00000001T0000|12 17|kinase'));

it('turns offsets that skip white space into string offsets', async () => {
  expect(await read('P00000001T0000|5 18|protein kinase C\n')).toEqual([
    {
      id: 'P00000001T0000',
      text: 'We saw  protein kinase C rise',
      mentions: [{ start: 8, end: 24 }],
      alternatives: [{ start: 16, end: 22 }],
    },
    { id: 'P00000001A0001', text: 'Nothing.', mentions: [], alternatives: [] },
  ]);
});

it('names the line of a mention that fits no sentence', async () => {
  await expect(read('\nP00000001A0001|5 80|x')).rejects.toThrow('GENE.eval, line 2: the offsets lie outside');
  await expect(read('P9|0 1|x')).rejects.toThrow('there is no sentence "P9"');
});

it('is recognised as input', async () => {
  expect((await readAll(SENTENCES)).documents.map(({ id }) => id)).toEqual(['P00000001T0000', 'P00000001A0001']);
});
