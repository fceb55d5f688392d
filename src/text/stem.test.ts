import fc from 'fast-check';
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { expect, test } from 'vitest';
import { stem } from './stem.js';

const ROOTS = 'a bi cat hop relat control sens activ kin agree ox gener lys glyc'.split(' ');
const ENDINGS =
  `s es ies ed eed ing y e l ll li al ional ation ator izer ization enci anci abli alli entli eli ousli alism
  iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful ness ance ence er ic able ible ant ement
  ment ent ou ism ate iti ous ive ize sion tion ity ly ogy ase`.split(/\s+/);

test('the short cuts change no stem', () => {
  fc.assert(
    fc.property(fc.constantFrom(...ROOTS), fc.array(fc.constantFrom(...ENDINGS), { maxLength: 3 }), (root, endings) => {
      const word = root + endings.join('');
      expect(stem(word)).toBe(porter.stem(word));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
