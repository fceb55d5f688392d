import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../errors.js';
import { createNormalizer } from '../pipeline/resources.js';
import { type AppOptions, createApp } from './app.js';
import { REQUEST_LIMITS } from './limits.js';
import type { Health } from './schemas.js';
import { startWorkers, type WorkerSetup } from './workers.js';

export interface ServerOptions extends WorkerSetup, Pick<AppOptions, 'onError'> {
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** For small requests, and as many again for large ones. */
  threads: number;
  version: string;
}

export interface RunningServer extends Pick<AppOptions, 'local'> {
  url: string;
  close(): Promise<void>;
}

/** With Node's five seconds, a client that works between its requests finds its connection closed. */
const KEEP_ALIVE_MILLISECONDS = 120_000;

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: 'the port is in use; choose another with --port',
  EACCES: 'permission denied; choose a port above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'no such host',
};

function healthOf({ resources, defaults, version }: ServerOptions): Health {
  const { model, dictionary } = createNormalizer(resources);
  return {
    status: 'ok',
    version,
    model: model.label,
    dictionary: dictionary.label,
    threshold: defaults.threshold ?? model.geneThreshold ?? null,
    keepNonhuman: defaults.keepNonhuman ?? false,
    limits: REQUEST_LIMITS,
  };
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { resources, defaults, host, threads, onError } = options;
  // A damaged model fails here, and not in a worker.
  const health = healthOf(options);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MILLISECONDS }).listen(options.port, host);
  await once(server, 'listening').catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new InputError(`cannot listen on ${host}, port ${options.port}: ${LISTEN_CAUSES[code] ?? message}`);
  });
  const { address, family, port } = server.address() as AddressInfo;
  const local = address === '::1' || address.startsWith('127.');
  const workers = startWorkers({ resources, defaults }, threads);
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await workers.close();
  };
  try {
    server.on('request', getRequestListener(createApp({ health, workers, local, onError }).fetch));
  } catch (error) {
    await close();
    throw error;
  }
  return { url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`, local, close };
}
