import type { FieldsSchema } from '../core/fields.js';
import { PROBLEMS } from '../core/registry.js';
import type { Problem } from '../problems/problem.js';
import { listQuery, submitQuery } from './batch-routes.js';
import { caseSchemas } from './case-request.js';
import type { REPLY_SCHEMAS } from './reply-schemas.js';

/** A route under `/v1`, as the OpenAPI document describes it. */
export interface Operation {
  readonly id: string;
  readonly method: string;
  readonly path: string;
  readonly summary: string;
  readonly query?: FieldsSchema;
  readonly header?: { readonly name: string; readonly description: string };
  readonly body?: { readonly json?: FieldsSchema; readonly text?: string; readonly file?: string };
  readonly status: number;
  readonly reply?: keyof typeof REPLY_SCHEMAS;
  readonly plainReply?: string;
  /** Its error statuses, besides those that every route has. */
  readonly errors: readonly number[];
}

function problemOperations(problem: Problem): Operation[] {
  const schemas = caseSchemas(problem);
  const anyCase = { json: schemas.case, text: `Contest text: n, k and ${problem.field}, split by whitespace.` };
  const common = (action: string): Pick<Operation, 'id' | 'method' | 'path' | 'query' | 'status' | 'errors'> => ({
    id: `${action}-${problem.name}`,
    method: 'POST',
    path: `/v1/${problem.name}/${action}`,
    query: schemas.query,
    status: 200,
    errors: [400, 413],
  });
  return [
    {
      ...common('solve'),
      summary: problem.description,
      body: anyCase,
      reply: 'Solution',
      plainReply: 'The bare answer and a newline. A very long one comes only as gzip.',
      errors: [400, 406, 413],
    },
    { ...common('check'), summary: 'Judges an output.', body: { json: schemas.checkedCase }, reply: 'Verdict' },
    { ...common('explain'), summary: 'Solves a small case, move by move.', body: anyCase, reply: 'Explanation' },
  ];
}

const get = { method: 'GET', status: 200, errors: [] };
const post = { ...get, method: 'POST' };
const oneBatch = { ...get, path: '/v1/batches/{id}', errors: [404] };

export const OPERATIONS: readonly Operation[] = [
  { ...get, id: 'list-problems', path: '/v1/problems', summary: 'Lists the problems.', reply: 'Problems' },
  ...PROBLEMS.flatMap(problemOperations),
  { ...post, id: 'start-upload', path: '/v1/uploads', summary: 'Gives a URL to PUT a large file to.', reply: 'Upload' },
  {
    ...post,
    id: 'create-batch',
    path: '/v1/batches',
    summary: 'Starts a batch.',
    query: submitQuery,
    header: { name: 'Idempotency-Key', description: 'Repeating it gives the same batch.' },
    body: { file: 'JSON Lines, a JSON array or CSV, gzipped or not. Left out when upload is given.' },
    status: 202,
    reply: 'Batch',
    errors: [400, 404, 409, 413],
  },
  {
    ...get,
    id: 'list-batches',
    path: '/v1/batches',
    summary: 'Lists your batches, newest first.',
    query: listQuery,
    reply: 'Batches',
    errors: [400],
  },
  { ...oneBatch, id: 'get-batch', summary: "Gives a batch's progress, and in the end its summary.", reply: 'Batch' },
  { ...oneBatch, id: 'delete-batch', method: 'DELETE', summary: 'Removes a batch and its files.', status: 204 },
  {
    ...get,
    id: 'get-results',
    path: '/v1/batches/{id}/results',
    summary: 'Redirects to the results, in JSON Lines.',
    status: 302,
    errors: [404, 409],
  },
  {
    ...post,
    id: 'cancel-batch',
    path: '/v1/batches/{id}/cancel',
    summary: 'Stops a batch.',
    reply: 'Batch',
    errors: [404, 409],
  },
];
