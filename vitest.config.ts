import { defineConfig } from 'vitest/config';
import { bundledPath } from './src/bundled.js';

export default defineConfig({
  // The docs' examples import the package by its name.
  resolve: { alias: { genepin: bundledPath('src/index.ts') } },
  test: {
    include: ['{src,scripts,eval}/**/*.test.ts'],
    globalSetup: 'scripts/test-setup.ts',
    // No test measures time, so a slow or busy machine must not fail one.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
