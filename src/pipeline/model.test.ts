import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspace } from '../cli/test-support.js';
import { Dictionary } from '../dictionary/dictionary.js';
import { InputError } from '../errors.js';
import { type ContainerKind, packContainer, readShared, unpackContainer } from '../formats/container.js';
import { dictionaryFile } from '../match/test-support.js';
import { modelPath, openModel } from './model.js';
import { Normalizer } from './normalizer.js';

const model = readShared(modelPath('default'));
const dictionary = dictionaryFile([['TP53', 'p53'], ['PTEN']]);
const FILES: [ContainerKind, Uint8Array, (bytes: Uint8Array, source: string) => unknown][] = [
  ['model', model, openModel],
  ['dictionary', dictionary, Dictionary.open],
];

/** A file's header and arrays, changed and then packed with a right checksum. */
function repacked(kind, bytes, change) {
  const file = unpackContainer(bytes, kind, Infinity, 'file');
  change(file);
  return packContainer(kind, file.version, file.header, file.arrays);
}

function expectRefusal(open, message = /^file: [^\n]+$/) {
  expect(open).toThrow(expect.objectContaining({ constructor: InputError, message: expect.stringMatching(message) }));
}

describe.each(FILES)('a %s', (kind, bytes, open) => {
  // Few places of a large file are in its preamble or header, so those get draws of their own.
  const place = fc.oneof(fc.nat(47), fc.nat(500), fc.nat(bytes.length - 1));

  test('with a changed byte is refused', () => {
    fc.assert(
      fc.property(place, fc.integer({ min: 1, max: 255 }), (at, bits) => {
        const damaged = Uint8Array.from(bytes);
        damaged[at] ^= bits;
        expectRefusal(() => open(damaged, 'file'));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('that is cut short is refused', () => {
    fc.assert(
      fc.property(place, (length) => expectRefusal(() => open(bytes.slice(0, length), 'file'))),
      { seed: 1, numRuns: 40 },
    );
  });

  test('of a newer format asks for a newer genepin', () => {
    const newer = repacked(kind, bytes, (file) => file.version++);
    expectRefusal(() => open(newer, 'file'), /needs a newer genepin/);
  });

  test('is not taken for the other kind', () => {
    expectRefusal(
      () => open(kind === 'model' ? dictionary : model, 'file'),
      new RegExp(`not a genepin ${kind} \\(it is a`),
    );
  });
});

test('damaged gzip data is refused, unless the damage is to bytes that mean nothing', () => {
  const path = workspace().path('file');
  const packed = gzipSync(dictionary);
  const labelOf = (bytes) => Dictionary.open(bytes, 'file').label;
  fc.assert(
    fc.property(fc.nat(packed.length - 1), fc.nat(255), fc.boolean(), (at, byte, cut) => {
      writeFileSync(path, cut ? packed.subarray(0, at) : Uint8Array.from(packed).fill(byte, at, at + 1));
      let outcome;
      try {
        outcome = labelOf(readShared(path));
      } catch (error) {
        outcome = error;
      }
      if (!(outcome instanceof InputError)) expect(outcome).toBe(labelOf(dictionary));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a model with a feature from a later release asks for a newer genepin', () => {
  const later = repacked('model', model, ({ header }) => header.filter.features.name.push('moon-phase'));
  expectRefusal(
    () => new Normalizer(openModel(later, 'file'), Dictionary.open(dictionary, 'file')),
    /newer genepin.*moon-phase/,
  );
});

test('a dictionary whose keys are of another release has them rebuilt', () => {
  const other = repacked('dictionary', dictionary, ({ header, arrays }) => {
    header.keysVersion++;
    for (const name of Object.keys(arrays)) if (/^(?:keys|terms)\//.test(name)) arrays[name] = new Uint8Array();
  });
  const opened = Dictionary.open(other, 'file');
  expect(opened.namesWithKey('p53').map((name) => opened.symbol(opened.nameGenes[name]))).toEqual(['TP53']);
});
