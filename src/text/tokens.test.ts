import { describe, expect, it } from 'vitest';
import { tokenize, tokensOfSpan, Vocabulary } from './tokens.js';
import { TypeCache } from './type-cache.js';

function sentences(text) {
  const { types, sentenceStarts, vocabulary } = tokenize(text, new Vocabulary());
  return sentenceStarts
    .slice(1)
    .map((end, i) => [...types.slice(sentenceStarts[i], end)].map((t) => vocabulary.words[t]).join(' '));
}

describe('tokenize', () => {
  it('keeps runs of letters and digits, and parts marks', () => {
    expect(sentences('IL-2R (p55)')).toEqual(['IL - 2R ( p55 )']);
  });

  it('ends sentences before gene names in lower case, but not after abbreviations', () => {
    expect(sentences('It grew in E. coli, e.g. K12. p53 rose vs. Rb.\nNext')).toEqual([
      'It grew in E . coli , e . g . K12 .',
      'p53 rose vs . Rb .',
      'Next',
    ]);
  });

  it('bounds words and sentences', () => {
    const { starts, ends, sentenceStarts } = tokenize('a'.repeat(50_000), new Vocabulary());
    expect(Math.max(...ends.map((end, i) => end - starts[i]))).toBe(48);
    expect(sentenceStarts).toEqual([0, 400, 800, 1042]);
  });

  it('finds the tokens that a span touches', () => {
    expect(tokensOfSpan(tokenize('the p21WAF1 gene', new Vocabulary()), { start: 7, end: 13 })).toEqual({
      first: 1,
      last: 2,
    });
  });
});

it('drops what is kept by type when the vocabulary is emptied', () => {
  const vocabulary = new Vocabulary(2);
  const lengths = new TypeCache((word) => word.text.length);
  tokenize('a bb ccc', vocabulary);
  expect(lengths.of(vocabulary)).toEqual([1, 2, 3]);
  vocabulary.emptyIfFull();
  tokenize('dddd', vocabulary);
  expect(lengths.of(vocabulary)).toEqual([4]);
});
