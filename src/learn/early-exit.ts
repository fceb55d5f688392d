import { Ensemble, type EnsembleData, TREES_PER_BLOCK } from './ensemble.js';

const MOST_ROWS = 12_000;
/** The share of the rows that matter which each exit may catch. */
const TOLERATED = 0.0007;
/** With fewer rows that matter, their lowest partial margin says too little about unseen ones. */
const LEAST_ROWS = 1000;

/**
 * Lets an ensemble give up on rows that are clearly going to end under `margin`. An exit lies below nearly all the rows
 * that end above it, and adds what the remaining trees gave, on average, to the rows that took it.
 */
export function withEarlyExits(data: EnsembleData, rows: readonly Float32Array[], margin: number): EnsembleData {
  const ensemble = new Ensemble(data);
  const blocks = Math.ceil(ensemble.trees / TREES_PER_BLOCK);
  const stride = Math.ceil(rows.length / MOST_ROWS);
  let paths = rows
    .filter((_, i) => i % stride === 0)
    .map((row) => {
      let sum = 0;
      return Array.from({ length: blocks }, (_, block) => (sum += ensemble.blockMargin(row, block)));
    });
  const mattering = paths.filter((path) => path[blocks - 1] >= margin);
  if (mattering.length < LEAST_ROWS) return data;
  const exits = new Float32Array(2 * (blocks - 1));
  for (let block = 0; block < blocks - 1; block++) {
    const limit =
      Float32Array.from(mattering, (path) => path[block]).sort()[Math.floor(TOLERATED * mattering.length)] - 1e-3;
    const leaving = paths.filter((path) => path[block] < limit);
    exits[2 * block] = leaving.length > 0 ? limit : -Infinity;
    exits[2 * block + 1] = leaving.reduce((sum, path) => sum + (path[blocks - 1] - path[block]) / leaving.length, 0);
    paths = paths.filter((path) => path[block] >= limit);
  }
  return { ...data, exits };
}
