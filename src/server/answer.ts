/** From a request's bytes to a response's, so that parsing and printing JSON also stay off the server's own thread. */
import type { z } from 'zod';
import { InputError, UsageError } from '../errors.js';
import { oneLine } from '../formats/tsv.js';
import { Refusal } from './refusal.js';
import { type RouteName, ROUTES, type Service } from './routes.js';
import { toUpload } from './upload.js';

export interface Task {
  route: RouteName;
  query: Record<string, string>;
  contentType: string;
  body: Uint8Array;
}

export interface Answer {
  status: 200 | Refusal['status'];
  json: Uint8Array<ArrayBuffer>;
}

const LONGEST_CAUSE = 500;

function parseJson({ body, query }: Task): unknown {
  if (Object.keys(query).length > 0) throw new Refusal(400, 'this route takes its options in the body, not the query');
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch (error) {
    throw new Refusal(400, `the body is not JSON: ${(error as Error).message}`);
  }
}

function check<Schema extends z.ZodType>(schema: Schema, sent: unknown): z.output<Schema> {
  const parsed = schema.safeParse(sent, { error: ({ input }) => (input === undefined ? 'is missing' : undefined) });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'request'}: ${message}`);
  throw new Refusal(400, causes.join('; '));
}

export async function answer(task: Task, service: Service): Promise<Answer> {
  const reply = (status: Answer['status'], value: unknown): Answer => ({
    status,
    json: new TextEncoder().encode(JSON.stringify(value)) as Answer['json'],
  });
  const route = ROUTES[task.route];
  try {
    const request = check(route.request, route.takes === 'json' ? parseJson(task) : task.query);
    const upload = await toUpload(task.body, route.takes === 'file' ? task.contentType : '', task.query.name);
    return reply(200, await route.run(request, service, upload));
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof InputError || error instanceof UsageError)) throw error;
    return reply(error instanceof Refusal ? error.status : 400, {
      error: oneLine(error.message.slice(0, LONGEST_CAUSE)),
    });
  }
}
