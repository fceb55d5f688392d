/** Prints every accuracy figure in docs/. With `--write` it also puts them there, which needs Chromium for the pictures. */
await import('./score-check.js');
await import('./paper.js');
await import('./default.js');
export {};
