import { bundle } from './bundle.js';

/** Workers, and the tests of the command, run from `dist`. */
export async function setup(): Promise<void> {
  await bundle();
}
