import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MB, REQUEST_LIMITS } from './limits.js';
import { readUpload } from './upload.js';

const lines = (count) => Array.from({ length: count }, (_, i) => `{"id": "d${i}", "text": "ten chars."}\n`).join('');
const read = (content, limits = {}) =>
  readUpload({ name: 'a', content: Buffer.from(content) }, undefined, { ...REQUEST_LIMITS, ...limits });

test.each([
  [{ unpackedBytes: MB }, gzipSync(lines(1) + '\n'.repeat(2 * MB)), '1 MB when unpacked'],
  [{ fileRecords: 3 }, lines(4), '3 records'],
  [{ fileRecords: 3 }, lines(1) + '{"id": broken}\n'.repeat(3), '3 records'],
  [{ fileCharacters: 39 }, lines(4), '39 characters'],
])('a file past the limit %o is refused', async (limits, content, cause) => {
  await expect(read(content, limits)).rejects.toMatchObject({ status: 413, message: expect.stringContaining(cause) });
});

test('a file at the limits is read', async () => {
  const limits = { unpackedBytes: lines(4).length, fileRecords: 4, fileCharacters: 40 };
  expect((await read(gzipSync(lines(4)), limits)).records).toHaveLength(4);
});

test('a file that breaks off keeps its records, and says so', async () => {
  const { records, problems } = await read(gzipSync(lines(3)).subarray(0, -4));
  expect(records).toHaveLength(3);
  expect(problems).toEqual([expect.stringContaining('cut short')]);
});
