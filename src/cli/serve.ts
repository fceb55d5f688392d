import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { UsageError } from '../errors.js';
import { warn, wholeNumberParser } from './options.js';
import { addPipelineOptions, loadFlaggedResources, type PipelineFlags } from './pipeline-options.js';

interface ServeFlags extends PipelineFlags {
  host: string;
  port: number;
  workers?: number;
}

const DEFAULT_PORT = 7157;
const MOST_DEFAULT_WORKERS = 4;

async function serve(flags: ServeFlags, command: Command): Promise<void> {
  const { host, port, workers, threshold, keepNonhuman } = flags;
  // To Node, an empty host means every address.
  if (host.trim() === '') throw new UsageError('--host is empty; give an address, such as 0.0.0.0 for all');
  const { startServer } = await import('../server/server.js');
  const server = await startServer({
    resources: await loadFlaggedResources(flags),
    defaults: { threshold, keepNonhuman },
    host,
    port,
    threads: workers ?? Math.min(availableParallelism(), MOST_DEFAULT_WORKERS),
    version: command.parent?.version() ?? '',
    onError: (error) => console.error('genepin: a request failed:', process.env.GENEPIN_DEBUG ? error : error.message),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
  if (!server.local) warn('the server asks for no password, so anyone who can reach this address can use it');
  console.log(`genepin is serving at ${server.url}`);
  console.error('Open that address in a browser. Ctrl+C stops the server.');
}

export function register(program: Command): void {
  const command = program
    .command('serve')
    .description('Start a local page and a JSON API.')
    .option('--port <n>', '0 takes any free port', wholeNumberParser(0, 65535), DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option(
      '--workers <n>',
      `threads for small requests, and as many for large ones (default: one for each core, up to ${MOST_DEFAULT_WORKERS})`,
      wholeNumberParser(1, 64),
    );
  addPipelineOptions(command)
    .addHelpText(
      'after',
      '\nExample:\n  genepin serve' +
        `\n  curl localhost:${DEFAULT_PORT}/api/normalize -d '{"text": "In human cells, p53 induces p21."}'`,
    )
    .action(serve);
}
