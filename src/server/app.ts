import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { bundledPath } from '../bundled.js';
import { quoted } from '../formats/input.js';
import { MB } from './limits.js';
import { describeApi, HEALTH_PATH, OPENAPI_PATH } from './openapi.js';
import { bodyLimitOf, methodOf, type RouteName, ROUTES } from './routes.js';
import type { Health } from './schemas.js';
import type { Workers } from './workers.js';

export interface AppOptions {
  health: Health;
  workers: Workers;
  /** Whether the server listens on loopback only. */
  local: boolean;
  /** Hears of faults that are the server's own. */
  onError(error: Error): void;
}

const PAGE_FILES = { '/': 'index.html', '/page.js': 'page.js', '/page.css': 'page.css', '/icon.svg': 'icon.svg' };

/** A site that the user visits can reach loopback through the browser: by posting to it, or by a name that it rebinds. */
function refuseOtherSites(local: boolean): MiddlewareHandler {
  return async (context, next) => {
    const host = new URL(context.req.url).hostname.replace(/^\[|\]$/g, '');
    if (local && !isIP(host) && !/(?:^|\.)localhost$/.test(host)) {
      return context.json(
        { error: `the server answers to localhost, not ${quoted(host)}; see its --host option` },
        403,
      );
    }
    if (context.req.method === 'POST' && context.req.header('Sec-Fetch-Site') === 'cross-site') {
      return context.json({ error: "another site's page may not post to this server" }, 403);
    }
    return next();
  };
}

function addRoute(app: Hono, name: RouteName, workers: Workers): void {
  const route = ROUTES[name];
  const maxSize = bodyLimitOf(route);
  const onError = (context: Context): Response =>
    context.json({ error: `the body is larger than the limit of ${maxSize / MB} MB` }, 413);
  app.on(methodOf(route), route.path, bodyLimit({ maxSize, onError }), async (context) => {
    const { req } = context;
    const body = new Uint8Array(await req.arrayBuffer());
    const task = { route: name, query: req.query(), contentType: req.header('Content-Type') ?? '', body };
    const { status, json } = await workers.run(task, req.raw.signal);
    return context.body(json, status, { 'Content-Type': 'application/json' });
  });
}

export function createApp({ health, workers, local, onError }: AppOptions): Hono {
  const app = new Hono();
  const contentSecurityPolicy = { defaultSrc: ["'self'"], baseUri: ["'none'"], frameAncestors: ["'none'"] };
  app.use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }), refuseOtherSites(local));

  for (const [path, file] of Object.entries(PAGE_FILES)) {
    const content = readFileSync(bundledPath(`dist/browser/${file}`), 'utf8');
    const headers = { 'Content-Type': getMimeType(file) ?? '', 'Cache-Control': 'no-cache' };
    app.get(path, (context) => context.body(content, 200, headers));
  }
  const description = describeApi(health.version);
  app.get(OPENAPI_PATH, (context) => context.json(description));
  app.get(HEALTH_PATH, (context) => context.json(health));
  for (const name of Object.keys(ROUTES)) addRoute(app, name as RouteName, workers);

  app.notFound((context) => {
    const { path, method } = context.req;
    const methods = [...new Set(app.routes.filter((route) => route.path === path).map((route) => route.method))];
    if (methods.length === 0 || methods.includes('ALL')) {
      return context.json({ error: `there is no route ${quoted(path)}; ${OPENAPI_PATH} lists them` }, 404);
    }
    return context.json({ error: `${path} takes ${methods.join(' or ')}, not ${method}` }, 405, {
      Allow: methods.join(', '),
    });
  });
  app.onError((error, context) => {
    if (!context.req.raw.signal.aborted) onError(error);
    return context.json({ error: 'the server failed on this request; its terminal says why' }, 500);
  });
  return app;
}
