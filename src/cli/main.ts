#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { BUNDLED_DICTIONARY, bundledPath } from '../bundled.js';
import { InputError, UsageError } from '../errors.js';
import { readAhead } from '../formats/container.js';
import { EXIT } from './exit.js';

/** Only the command that is run gets loaded, which keeps the start quick. */
const COMMANDS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  normalize: () => import('./normalize.js'),
  aggregate: () => import('./aggregate.js'),
  explain: () => import('./explain.js'),
  lookup: () => import('./lookup.js'),
  serve: () => import('./serve.js'),
  score: () => import('./score.js'),
  sweep: () => import('./sweep.js'),
  train: () => import('./train.js'),
  dict: () => import('./dict.js'),
};

async function run(argv: string[]): Promise<void> {
  // Inflating the dictionary takes a third of the start, and another thread can do it while the command's code loads.
  if (argv[2] === 'normalize' && !argv.some((argument) => /^--dict\b|^--help$|^-h$/.test(argument)))
    readAhead(BUNDLED_DICTIONARY);
  const { version } = JSON.parse(readFileSync(bundledPath('package.json'), 'utf8')) as { version: string };
  const program = new Command('genepin')
    .description('Find the human genes that abstracts mention, with calibrated confidences.')
    .version(version)
    .addHelpText('after', '\nExample:\n  genepin normalize --text "In human cells, p53 induces p21."')
    .exitOverride();
  for (const name of Object.hasOwn(COMMANDS, argv[2]) ? [argv[2]] : Object.keys(COMMANDS)) {
    (await COMMANDS[name]()).register(program);
  }
  await program.parseAsync(argv);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    return;
  }
  const expected = error instanceof InputError || error instanceof UsageError;
  console.error(`genepin: ${error instanceof Error ? error.message : String(error)}`);
  if (!expected && process.env.GENEPIN_DEBUG) console.error(error);
  process.exitCode = error instanceof UsageError ? EXIT.usage : EXIT.failed;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` that has seen enough is no failure.
  if (error.code !== 'EPIPE') fail(new InputError(`cannot write the results: ${error.message}`));
  process.exit();
});

await run(process.argv).catch(fail);
