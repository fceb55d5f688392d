/** What `train` and `sweep` share. */
import { Option } from 'commander';
import type { Scores } from '../evaluate/scores.js';
import { INPUT_FORMATS } from '../formats/read.js';
import { DEFAULT_FOLDS } from '../train/labels.js';
import { wholeNumberParser } from './options.js';

export const seedOption = (): Option =>
  new Option('--seed <n>', 'the same seed gives the same result')
    .argParser(wholeNumberParser(0, 2 ** 32 - 1))
    .default(1);

export const foldsOption = (): Option =>
  new Option('--folds <n>', 'for cross-validation').argParser(wholeNumberParser(2, 100)).default(DEFAULT_FOLDS);

export const inputFormatOption = (): Option =>
  new Option('--input-format <format>', 'default: told from the content').choices(INPUT_FORMATS);

export function measures({ precision, recall, f1 }: Scores): string[] {
  return [precision, recall, f1].map((measure) => measure.toFixed(4));
}
