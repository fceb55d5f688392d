import { expect, test } from 'vitest';
import { countCitations, findCoCited, findContextWords } from './build-dict-statistics.js';

const paperWith = (genes: number) => Array.from({ length: genes }, (_, i) => String(i + 1));

test('papers on many genes count for neither citations nor partners', () => {
  const papers = [paperWith(2), paperWith(20), paperWith(21), paperWith(100), paperWith(101)];
  expect(['1', '21', '101'].map((gene) => countCitations(papers).get(gene))).toEqual([4, 2, undefined]);
  const partners = findCoCited(papers).get('1')!;
  expect(partners).toHaveLength(19);
  expect(partners.slice(0, 2)).toEqual([
    { geneId: '2', papers: 2 },
    { geneId: '3', papers: 1 },
  ]);
});

test('context words are stems, the most distinctive first', () => {
  const terms = new Map([
    ['1', 'protein binding ATPase of DNA repair repairing damage'],
    ['2', 'protein binding'],
    ['3', 'binding'],
  ]);
  expect(findContextWords(terms).get('1')).toEqual(['repair', 'damag', 'protein', 'bind']);
});
