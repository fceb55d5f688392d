import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { bundledPath } from '../bundled.js';
import { MB } from './limits.js';
import { bodyLimitOf, methodOf, type Route, ROUTES } from './routes.js';
import { failure, health } from './schemas.js';

export const HEALTH_PATH = '/api/health';
export const OPENAPI_PATH = '/api/openapi.json';

/** As `input`, a response's objects stay open to the fields that later releases may add. */
function jsonSchema(schema: z.ZodType, io: 'input' | 'output' = 'input'): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io, unrepresentable: 'any' }), $schema: undefined };
}

function jsonContent(description: string, schema: z.ZodType): object {
  return { description, content: { 'application/json': { schema: jsonSchema(schema) } } };
}

function parameters(query: z.ZodObject): object[] {
  const { properties = {}, required = [] } = jsonSchema(query, 'output');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
}

function operation(operationId: string, route: Route): object {
  const { summary, takes, request, response } = route;
  const limit = `At most ${bodyLimitOf(route) / MB} MB`;
  const bodies = {
    query: undefined,
    json: { required: true, ...jsonContent(limit, request) },
    file: {
      required: true,
      description: limit,
      content: {
        'application/octet-stream': {},
        'multipart/form-data': { schema: jsonSchema(z.object({ file: z.file() })) },
      },
    },
  };
  return {
    operationId,
    summary,
    parameters: takes === 'json' ? undefined : parameters(request),
    requestBody: bodies[takes],
    responses: {
      200: jsonContent('Done', response),
      400: jsonContent('The request or its file is faulty', failure),
      413: jsonContent('The request is past a limit', failure),
    },
  };
}

export function describeApi(version: string): object {
  const paths: Record<string, object> = {
    [HEALTH_PATH]: {
      get: {
        operationId: 'health',
        summary: 'The model, dictionary, defaults and limits in use',
        responses: { 200: jsonContent('The server is running', health) },
      },
    },
  };
  for (const [name, route] of Object.entries(ROUTES)) {
    paths[route.path] = { ...paths[route.path], [methodOf(route)]: operation(name, route) };
  }
  const resultSchema = readFileSync(bundledPath('schema/result.schema.json'), 'utf8');
  const { $defs } = JSON.parse(resultSchema.replaceAll('#/$defs/', '#/components/schemas/')) as { $defs: object };
  const description = 'Finds the human genes that abstracts mention. All offsets count Unicode code points.';
  return { openapi: '3.1.0', info: { title: 'genepin', version, description }, paths, components: { schemas: $defs } };
}
