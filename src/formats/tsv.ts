import { stringify } from 'csv-stringify/sync';

/** Keeps a value on its line and in its column, and away from a terminal's controls. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, ' ');
}

/** One line of TSV, with its line break. Text that a spreadsheet would take for a formula gets a leading `'`. */
export function tsvRow(cells: readonly (string | number)[]): string {
  const texts = cells.map((cell) =>
    typeof cell === 'number'
      ? String(cell)
      : oneLine(cell)
          .trim()
          .replace(/^[=+@-]/, "'$&"),
  );
  return stringify([texts], { delimiter: '\t' });
}
