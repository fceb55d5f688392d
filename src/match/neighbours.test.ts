import fc from 'fast-check';
import { expect, test } from 'vitest';
import { neighbourFinder, SIMILARITIES } from './neighbours.js';
import { dictionaryOf, slowJaro, slowJaroWinkler } from './test-support.js';

test.each([
  ['martha', 'marhta', 0.944, 0.961],
  ['dwayne', 'duane', 0.822, 0.84],
  ['dixon', 'dicksonx', 0.767, 0.813],
  ['same', 'same', 1, 1],
  ['abc', 'xyz', 0, 0],
])('%s and %s have the textbook similarities', (a, b, jaro, winkler) => {
  for (const measure of [SIMILARITIES.jaro, slowJaro]) expect(measure(a, b)).toBeCloseTo(jaro, 3);
  for (const measure of [SIMILARITIES['jaro-winkler'], slowJaroWinkler]) expect(measure(a, b)).toBeCloseTo(winkler, 3);
});

test.each([
  ['jaro', slowJaro],
  ['jaro-winkler', slowJaroWinkler],
])('the shortcuts lose no neighbour under %s', (name, similarity) => {
  const token = fc.oneof(
    fc.stringMatching(/^[abc]{1,4}$/),
    fc.stringMatching(/^abcd[a-h]{0,8}$/),
    fc.nat(2000).map(String),
  );
  let near = 0;
  const agrees = (tokens, query) => {
    const index = dictionaryOf(tokens.map((text) => [text])).tokenIndex('plain');
    const found = [...neighbourFinder(index, name)(query).keys()].map((id) => index.tokens.at(id));
    expect(found.sort()).toEqual(tokens.filter((other) => similarity(query, other) > 0.9 - 1e-9).sort());
    near += found.filter((other) => other !== query).length;
  };
  const tokens = fc.uniqueArray(token, { minLength: 60, maxLength: 60 });
  fc.assert(fc.property(tokens, token, agrees), { seed: 1989, numRuns: 200 });
  expect(near).toBeGreaterThan(50);
});
