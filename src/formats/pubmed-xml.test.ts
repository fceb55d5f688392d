import { expect, it } from 'vitest';
import { pubmedArticle, pubmedSet, readAll } from './test-support.js';

const title = (text: string) => `<ArticleTitle>${text}</ArticleTitle>`;
const abstract = (text: string, tag = 'Abstract', attributes = '') =>
  `<${tag}${attributes}><AbstractText>${text}</AbstractText></${tag}>`;
const readOne = async (article: string, after?: string) =>
  (await readAll(pubmedSet(pubmedArticle(1, article, after)))).documents[0];

it.each([
  ['Loss of <i>PTEN</i> <b>in</b> 1e5', 'Loss of PTEN in 1e5'],
  ['Loss of <i class="a>b">PTEN</i> <b>in</b> <u >1e5</u>', 'Loss of PTEN in 1e5'],
  ['&#x3b2; &#946; &amp;lt; &beta;', 'β β &lt; β'],
  ['\n   two\n   lines,  kept\u00a0apart ', 'two lines,  kept\u00a0apart'],
  ['a<!-- </ArticleTitle></PubmedArticle> -->b <![CDATA[<c> & d]]>', 'ab <c> & d'],
  [
    'TGF-<mml:math><mml:semantics>\n<mml:mi> β </mml:mi>\n<mml:annotation>\\beta</mml:annotation></mml:semantics></mml:math>1',
    'TGF-β1',
  ],
  [
    '<math><mfenced><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>x</mi></mfenced><mspace/><mtext>a b</mtext></math>',
    '(1/2,x) a b',
  ],
  ['one<br/>two', 'one two'],
])('reads %j', async (markup, text) => {
  expect((await readOne(title(markup))).text).toBe(text);
});

it('marks labels and raised text, and keeps the section after an empty one', async () => {
  const { text, labels, superscripts } = await readOne(
    `${title('<i>BRAF<sup>V600<sup>E</sup></sup></i>')}<Abstract><AbstractText/><AbstractText Label="A &amp; É">p21<sup> WAF1 </sup>rose.</AbstractText>` +
      `<AbstractText NlmCategory="X" Label='B:'>Done.</AbstractText><CopyrightInformation>Ours</CopyrightInformation></Abstract>`,
  );
  expect(text).toBe('BRAFV600E A & É: p21 WAF1 rose. B: Done.');
  expect([...labels!, ...superscripts!].map(({ start, end }) => text.slice(start, end))).toEqual([
    'A & É:',
    'B:',
    'V600E',
    'WAF1',
  ]);
});

it('falls back on the vernacular title and an English other abstract', async () => {
  const others =
    abstract('Non.', 'OtherAbstract', ' Language="fre"') + abstract('Yes.', 'OtherAbstract', ' Type="PIP"');
  expect((await readOne('<ArticleTitle/><VernacularTitle>Titre.</VernacularTitle>', others)).text).toBe('Titre. Yes.');
  expect((await readOne(title('T.') + abstract('Own.'), others)).text).toBe('T. Own.');
});

it('reads books, versions, deletions and the older wrapper', async () => {
  const book =
    '<PubmedBookArticle><BookDocument><PMID Version="3">5</PMID><Book><BookTitle>Book</BookTitle></Book></BookDocument></PubmedBookArticle>';
  expect((await readAll(pubmedSet(book))).documents).toMatchObject([{ pmid: '5', version: 3, text: 'Book' }]);
  const { documents, deletions } = await readAll(
    `<MedlineCitationSet><MedlineCitation><PMID>6</PMID>${title('T')}<CommentsCorrections><PMID>9</PMID></CommentsCorrections></MedlineCitation>` +
      '<DeleteCitation><PMID>7</PMID><PMID>8</PMID></DeleteCitation></MedlineCitationSet>',
  );
  expect(documents).toEqual([{ id: '6', pmid: '6', text: 'T', passages: [{ type: 'title', start: 0, end: 1 }] }]);
  expect(deletions).toEqual(['7', '8'].map((pmid) => ({ id: pmid, pmid, deleted: true })));
});

const good = pubmedArticle(2, title('T') + abstract('A'), '<CommentsCorrections><PMID>9</PMID></CommentsCorrections>');

it.each([
  ['</PubmedArticle>', '', /<PubmedArticle> is not closed/],
  ['<PubmedArticle>', '', /was not opened/],
  ['<PMID Version="1">2</PMID>', '', /has no PMID/],
  ['</ArticleTitle>', '', /PMID 2: .*<ArticleTitle> is not closed/],
  ['<ArticleTitle>', '', /no start tag/],
  ['<Abstract>', '', /no start tag/],
  ['<AbstractText>', '<AbstractText Label="x>', /no start tag/],
  ['</AbstractText>', '', /is not closed/],
  ['>A<', '><i>A<', /malformed XML/],
  ['>A<', '>p < 1<', /malformed XML/],
  ['>A<', '>R & D<', /bare &/],
  ['>A<', '>A<!-- <', /malformed XML|not closed/],
  ['>A<', '><![CDATA[A<', /malformed XML|not closed/],
])('reports a record with %j as %j, and keeps its neighbours', async (from, to, message) => {
  const reading = await readAll(
    pubmedSet(pubmedArticle(1, title('a')), good.replace(from, to), pubmedArticle(3, title('c'))),
  );
  expect(reading.documents.map(({ id }) => id)).toEqual(['1', '3']);
  expect(reading.problems).toEqual([expect.stringMatching(/^in, line 4: /)]);
  expect(reading.problems[0]).toMatch(message);
  expect(reading.failure).toBeUndefined();
});

it('expands no entity that the file declares', async () => {
  const doctype =
    '<!DOCTYPE PubmedArticleSet [<!ENTITY own SYSTEM "notes.txt"><!ENTITY a "<b>x</b>"><!ENTITY big "&a;&a;&a;">]>';
  const records = ['&own;', '&big;', 'plain'].map((text, index) => pubmedArticle(index + 1, title(text)));
  const { documents, problems } = await readAll(pubmedSet(...records).replace('\n', doctype));
  expect(documents).toMatchObject([{ text: 'plain' }]);
  expect(problems).toEqual([expect.stringContaining('"&own;"'), expect.stringContaining('"&big;"')]);
});
