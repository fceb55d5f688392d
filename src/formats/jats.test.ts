import { expect, it } from 'vitest';
import { readAll } from './test-support.js';

it('reads full text with captions and tables apart from their paragraph, and without references', async () => {
  const { documents } = await readAll(`<article><front><article-meta><article-id pub-id-type="pmc">42</article-id>
    <title-group><article-title>On <italic>KRAS</italic></article-title></title-group></article-meta></front>
    <body><sec><title>Results</title><p>It binds RAF<sup><xref ref-type="bibr">1</xref></sup>
      <fig><label>Fig 1</label><caption><p>A blot.</p></caption></fig> well.</p>
      <table-wrap><table><tr><td>TP53</td><td>2</td></tr></table></table-wrap></sec></body>
    <back><ref-list><title>References</title><ref><p>On MYC.</p></ref></ref-list></back></article>`);
  const [{ id, pmid, text, passages }] = documents;
  expect([id, pmid]).toEqual(['PMC42', undefined]);
  expect(passages!.map(({ type, start, end }) => `${type}: ${text.slice(start, end)}`)).toEqual([
    'title: On KRAS',
    'heading: Results',
    'paragraph: It binds RAF 1 well.',
    'paragraph: A blot.',
    'table: TP53 2',
  ]);
});
