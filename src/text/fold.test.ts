import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FoldedText, toAscii } from './fold.js';

describe('toAscii', () => {
  it.each([
    ['TNF‐α', 'TNF-alpha'],
    ['NF–κB', 'NF-kappaB'],
    ['TGF\u00a0ß1', 'TGF beta1'],
    ['𝛼-actinin', 'alpha-actinin'],
    ['ΔNp63', 'DeltaNp63'],
    ['5 µM', '5 muM'],
    ['Sjögren', 'Sjogren'],
    ['ＴＰ５３', 'TP53'],
    ['NF-κΒ', 'NF-kappaB'],
    ['factor Ⅷ', 'factor VIII'],
    ['Herceptin®', 'Herceptin'],
    ['pro\u00adtein', 'protein'],
    ['BRCA1²', 'BRCA1 2'],
  ])('spells %s as %s', (text, ascii) => {
    expect(toAscii(text)).toBe(ascii);
  });
});

describe('FoldedText', () => {
  it('maps spans both ways', () => {
    const folded = new FoldedText('𝛽 and IL‑1β rose');
    const start = folded.text.indexOf('IL-1beta');
    expect(folded.toOriginal({ start, end: start + 8 })).toEqual({ start: 7, end: 12 });
    expect(folded.toFolded({ start: 7, end: 12 })).toEqual({ start, end: start + 8 });
  });

  it('makes a superscript a word of its own', () => {
    const folded = new FoldedText('KRASG12D mice', { superscripts: [{ start: 4, end: 8 }] });
    expect(folded.text).toBe('KRAS G12D mice');
    expect(folded.toOriginal({ start: 5, end: 9 })).toEqual({ start: 4, end: 8 });
  });

  it('hides labels and breaks between passages', () => {
    const passages = [
      { start: 0, end: 5 },
      { start: 6, end: 14 },
    ];
    expect(new FoldedText('Title AIM: p53', { passages, labels: [{ start: 6, end: 10 }] }).text).toBe(
      'Title\n\n\n\n\n p53',
    );
  });

  it('gives ASCII whose every character leads back into the original', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => {
        const folded = new FoldedText(text);
        expect(folded.text).toMatch(/^[ -~]*$/);
        for (let at = 0; at < folded.text.length; at++) {
          const { start, end } = folded.toOriginal({ start: at, end: at + 1 });
          expect(toAscii(text.slice(start, end))).toContain(folded.text[at]);
        }
      }),
      { seed: 1 },
    );
  });
});
