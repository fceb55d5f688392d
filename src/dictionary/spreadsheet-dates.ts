/** Spreadsheets read symbols such as SEPT2 and MARCH1 as dates, and save them as 2-Sep or 01/03/2021. */
import { toAscii } from '../text/fold.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** Months as spreadsheets abbreviate them in other European languages. */
const OTHER_LANGUAGES: Record<string, string> = {
  mrz: 'mar',
  mrt: 'mar',
  mars: 'mar',
  abr: 'apr',
  avr: 'apr',
  fev: 'feb',
  set: 'sep',
  okt: 'oct',
  ott: 'oct',
  out: 'oct',
  dez: 'dec',
  dic: 'dec',
};
const TIME_OF_DAY = /[ t]\d{1,2}:00(:00)?(\.0+)?( ?am|z)?$/;
const DAY_FIRST = /^(\d{1,2})(?:[-/ ]|\. ?)([a-z]{3,9})\.?(?:[-/. ]+(\d{2}|\d{4}))?$/;
const MONTH_FIRST = /^([a-z]{3,9})\.?[-/ ](\d{1,2})(?:[-/, ]+(\d{2}|\d{4}))?$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{2}|\d{4})$/;
/** Days since the end of 1899, from 1995 to 2050: a date in a cell formatted as a number. */
const SERIAL_NUMBERS = { least: 34_700, most: 54_800 };

export interface DateReading {
  /** Every symbol that a spreadsheet would have turned into this date. Most belong to no gene. */
  symbols: string[];
  /** False for forms that people also type themselves, such as Oct-4 or a five-digit number. */
  certain: boolean;
}

function monthNumber(word: string): number {
  const english = Object.hasOwn(OTHER_LANGUAGES, word) ? OTHER_LANGUAGES[word] : word;
  return MONTHS.findIndex((month) => month.startsWith(english)) + 1;
}

/** Some locales take the symbol's number for a year, which makes SEPT2 the first of September 2002. */
function symbolsOf(month: number, day: number, year?: string): string[] {
  if (month < 1 || month > 12 || day < 1 || day > 31) return [];
  const name = MONTHS[month - 1].toUpperCase();
  const numbers = day === 1 && year ? [day, Number(year) % 100] : [day];
  const prefixes = Array.from({ length: name.length - 2 }, (_, extra) => name.slice(0, 3 + extra));
  return numbers.flatMap((number) => prefixes.map((prefix) => prefix + number));
}

function read(text: string): DateReading | undefined {
  let parts;
  if ((parts = DAY_FIRST.exec(text))) {
    return { symbols: symbolsOf(monthNumber(parts[2]), +parts[1], parts[3]), certain: true };
  }
  if ((parts = MONTH_FIRST.exec(text))) {
    // SET-1 and Mars-2 are names in their own right.
    const certain = parts[3] !== undefined || parts[2].length === 2;
    const month = certain || !Object.hasOwn(OTHER_LANGUAGES, parts[1]) ? monthNumber(parts[1]) : 0;
    return { symbols: symbolsOf(month, +parts[2], parts[3]), certain };
  }
  if ((parts = YEAR_FIRST.exec(text))) return { symbols: symbolsOf(+parts[2], +parts[3], parts[1]), certain: true };
  if ((parts = YEAR_LAST.exec(text))) {
    const [, first, , second, year] = parts;
    return { symbols: [...symbolsOf(+first, +second, year), ...symbolsOf(+second, +first, year)], certain: true };
  }
  if (/^\d{5}$/.test(text) && +text >= SERIAL_NUMBERS.least && +text <= SERIAL_NUMBERS.most) {
    const date = new Date(Date.UTC(1899, 11, 30 + Number(text)));
    return { symbols: symbolsOf(date.getUTCMonth() + 1, date.getUTCDate()), certain: false };
  }
  return undefined;
}

export function readAsDate(text: string): DateReading | undefined {
  const reading = read(toAscii(text).trim().toLowerCase().replace(TIME_OF_DAY, ''));
  return reading?.symbols.length ? reading : undefined;
}
