import { expect, test } from 'vitest';
import { readAsDate } from './spreadsheet-dates.js';

test.each([
  ...['2-Sep', '02-sep', '2-Sept', '2. Sep', '2‐Sep', '2-set', 'Sep-02', '2-Sep-21', 'Sep 2, 2021'],
  ...['2021-09-02', '2021-09-02 00:00:00', '9/2/2021', '02.09.2021', '2002-09-01'],
])('%s was SEPT2', (text) => {
  expect(readAsDate(text)).toMatchObject({ symbols: expect.arrayContaining(['SEP2', 'SEPT2']), certain: true });
});

test.each(['1-Mar', '01. Mrz', '1-Mär', '01-mars'])('%s was MARC1 or MARCH1', (text) => {
  expect(readAsDate(text)?.symbols).toEqual(['MAR1', 'MARC1', 'MARCH1']);
});

test('forms that people also type are uncertain', () => {
  expect(readAsDate('Oct-4')?.certain).toBe(false);
  expect(readAsDate('44441')).toMatchObject({ symbols: expect.arrayContaining(['SEPT2']), certain: false });
});

test.each(['SEPT2', 'DEC-205', '1-Cys', '14-3-3', '4-1BB', '5-HT', 'SET-1', '7157', '32-Sep'])(
  '%s is no date',
  (text) => {
    expect(readAsDate(text)).toBeUndefined();
  },
);
