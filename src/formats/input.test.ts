import { constants, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { InputError } from '../errors.js';
import { withInput } from './input.js';
import { inMemory } from './test-support.js';

const linesOf = (count) =>
  Buffer.from(Array.from({ length: count }, (_, i) => `${i}\tgene ${Math.imul(i, 0x9e3779b1)}\n`).join(''));

async function read(packed) {
  const chunks = [];
  let error;
  try {
    for await (const chunk of withInput(inMemory(packed, 'in.gz'), (input) => input.chunks)) chunks.push(chunk);
  } catch (thrown) {
    error = thrown;
  }
  return { bytes: Buffer.concat(chunks), error };
}

/** Gzip data that is sound up to the end of `text`, where a block of a type that does not exist begins. */
function brokenAfter(text) {
  return Buffer.concat([gzipSync(text, { finishFlush: constants.Z_FULL_FLUSH }), Buffer.alloc(5000, 0xff)]);
}

function withWrongChecksum(text) {
  const packed = gzipSync(text);
  packed[packed.length - 6] ^= 0xff;
  return packed;
}

const FAULTS = [
  ['a corrupt middle', brokenAfter, 'is corrupt', 0.9],
  ['a wrong checksum', withWrongChecksum, 'is corrupt', 0.9],
  ['other bytes after its end', (text) => Buffer.concat([gzipSync(text), Buffer.from('not gzip')]), 'is corrupt', 0.9],
  ['its last bytes missing', (text) => gzipSync(text).subarray(0, -4), 'is cut short', 1],
] as const;

test.each(FAULTS)('a gzip file with %s gives its bytes before the error', async (_, damage, cause, share) => {
  for (const text of [600, 3000, 30_000].map(linesOf)) {
    const { bytes, error } = await read(damage(text));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`in.gz: the gzip data ${cause}`);
    expect(bytes.length).toBeGreaterThanOrEqual(share * text.length);
    expect(bytes.equals(text.subarray(0, bytes.length))).toBe(true);
  }
});

test.each([
  ['varied lines', linesOf(30_000)],
  ['text that packs very well', Buffer.alloc(3_000_000, 'gene\n')],
  ['nothing', Buffer.alloc(0)],
])('a sound gzip file of %s is read whole', async (_, text) => {
  const { bytes, error } = await read(gzipSync(text));
  expect(error).toBeUndefined();
  expect(bytes.equals(text)).toBe(true);
});

test('joined gzip files are read whole, wherever the first ends', async () => {
  for (let length = 200; length < 270; length++) {
    const first = Buffer.alloc(length, 'a');
    const { bytes, error } = await read(Buffer.concat([gzipSync(first, { level: 0 }), gzipSync('second')]));
    expect([bytes.toString(), error]).toEqual([`${first}second`, undefined]);
  }
});

test('a source that fails gives all that was unpacked before the error', async () => {
  const text = linesOf(30_000);
  async function* failing() {
    yield gzipSync(text);
    throw new Error('the disk failed');
  }
  const chunks = [];
  const reading = async () => {
    for await (const chunk of withInput({ name: 'in.gz', content: failing() }, (input) => input.chunks))
      chunks.push(chunk);
  };
  await expect(reading()).rejects.toThrow('the disk failed');
  expect(Buffer.concat(chunks).equals(text)).toBe(true);
});
