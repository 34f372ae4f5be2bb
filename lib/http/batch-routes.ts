import * as v from 'valibot';
import { type Batch, ID_PATTERN } from '../batch/engine/batch.js';
import { layout, RESULTS_SUFFIX } from '../batch/engine/layout.js';
import { cancel, randomId, remove, submit } from '../batch/engine/lifecycle.js';
import { whyRowsAreGone } from '../batch/engine/source.js';
import type { Engine, FileLinks } from '../batch/engine/stores.js';
import { type BatchView, viewOf, viewWithSummary } from '../batch/engine/view.js';
import { OPTION_NAMES, optionsSchema, settleOptions } from '../batch/options.js';
import { invalid, KmovesError } from '../support/errors.js';
import { described, readQuery } from '../support/schema.js';
import { type Operation, route } from './operation.js';
import type { Caller, Request, Route } from './route.js';

const DEFAULT_PAGE = 50;
const MAX_NAME_LENGTH = 255;

const submitQuery = v.strictObject({
  ...optionsSchema.entries,
  upload: described(v.optional(v.string()), 'the id of an upload that holds the rows'),
  from: described(
    v.optional(v.string()),
    'the id of a batch whose rows are to be graded again, with its options; the query overrides them, and false or an empty value clears one',
  ),
  name: described(
    v.optional(v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH))),
    `the file's name, in up to ${MAX_NAME_LENGTH} characters`,
  ),
});

const listQuery = v.strictObject({
  limit: described(v.optional(v.pipe(v.string(), v.regex(/^([1-9]\d?|100)$/))), 'a whole number from 1 to 100'),
  cursor: described(v.optional(v.pipe(v.string(), v.regex(/^\d{13}-[0-9a-f]{32}$/))), 'the cursor of the page before'),
});

const get = { method: 'GET', status: 200 };
const post = { method: 'POST', status: 200 };
const oneBatch = { ...get, path: '/v1/batches/{id}', errors: [404] };

export const BATCH_OPERATIONS = {
  upload: {
    ...post,
    id: 'start-upload',
    path: '/v1/uploads',
    summary: 'Gives a URL to PUT a large file to.',
    reply: 'Upload',
  },
  create: {
    ...post,
    id: 'create-batch',
    path: '/v1/batches',
    summary: 'Starts a batch.',
    query: submitQuery,
    header: { name: 'Idempotency-Key', description: 'Repeating it gives the same batch.' },
    body: { file: 'JSON Lines, a JSON array or CSV, gzipped or not. Left out when upload or from is given.' },
    status: 202,
    reply: 'Batch',
    errors: [400, 404, 409, 413],
  },
  list: {
    ...get,
    id: 'list-batches',
    path: '/v1/batches',
    summary: 'Lists your batches, newest first.',
    query: listQuery,
    reply: 'Batches',
    errors: [400],
  },
  get: {
    ...oneBatch,
    id: 'get-batch',
    summary: "Gives a batch's progress, and in the end its summary.",
    reply: 'Batch',
  },
  remove: {
    ...oneBatch,
    id: 'delete-batch',
    method: 'DELETE',
    summary: 'Removes a batch, its results and, if no other batch uses it, its upload.',
    status: 204,
  },
  results: {
    ...get,
    id: 'get-results',
    path: '/v1/batches/{id}/results',
    summary: 'Redirects to the results, in JSON Lines.',
    status: 302,
    errors: [404, 409],
  },
  cancel: {
    ...post,
    id: 'cancel-batch',
    path: '/v1/batches/{id}/cancel',
    summary: 'Stops a batch.',
    reply: 'Batch',
    errors: [404, 409],
  },
} satisfies Record<string, Operation>;

export function batchRoutes(engine: Engine, links: FileLinks, retentionDays: number): Route[] {
  /** Another owner's batch is treated as one that does not exist. */
  async function lookUp(request: Request, id: string): Promise<Batch | undefined> {
    const { owner, seesAll } = callerOf(request);
    const batch = ID_PATTERN.test(id) ? await engine.batches.get(id) : undefined;
    return seesAll || batch?.owner === owner ? batch : undefined;
  }

  async function find(request: Request, id: string): Promise<Batch> {
    const batch = await lookUp(request, id);
    if (batch) return batch;
    throw new KmovesError('not_found', 'no such batch');
  }

  function resultsLink(batch: Batch): Promise<string> {
    const { name } = viewOf(batch);
    return links.toRead(layout.results(batch), name && `${name.split('/').at(-1)}${RESULTS_SUFFIX}`);
  }

  async function fullView(batch: Batch): Promise<BatchView> {
    const resultsUrl = batch.status === 'completed' ? await resultsLink(batch) : undefined;
    const canGradeAgain = (await whyRowsAreGone(engine.files, batch)) === undefined;
    try {
      return { ...(await viewWithSummary(engine.files, batch)), resultsUrl, canGradeAgain };
    } catch (error) {
      // Deleting removes the files before the record.
      if (await engine.files.info(layout.summary(batch))) throw error;
      throw new KmovesError('not_found', "the batch's files have been removed; if a DELETE failed, send it again");
    }
  }

  return [
    route(BATCH_OPERATIONS.upload, async (request) => {
      const upload = randomId();
      return { json: { upload, url: await links.toWrite(layout.upload(callerOf(request).owner, upload)) } };
    }),

    route(BATCH_OPERATIONS.create, async (request) => {
      const { owner } = callerOf(request);
      const { body, headers, query } = request;
      const clearable = new URLSearchParams(query).has('from') ? OPTION_NAMES : [];
      const { upload, from, name, ...options } = readQuery(submitQuery, query, clearable);
      const ways = [body.length > 0, upload !== undefined, from !== undefined].filter(Boolean).length;
      if (ways > 1) throw invalid('give the rows in one way: in the body, as an upload, or from another batch');
      if (ways === 0) throw invalid('the body is empty: send the rows, or ?upload=ID');
      const original = from === undefined ? undefined : await lookUp(request, from);
      const submission = {
        owner,
        options: from === undefined ? settleOptions(options) : options,
        rows: from !== undefined ? { from, original } : upload !== undefined ? { upload } : { body },
        name: name || (original && viewOf(original).name),
        idempotencyKey: headers['idempotency-key'] || undefined,
      };
      const batch = await submit(engine, submission, retentionDays);
      engine.telemetry.info('batch accepted', { batchId: batch.id });
      return { json: await fullView(batch), headers: { location: `/v1/batches/${batch.id}` } };
    }),

    route(BATCH_OPERATIONS.list, async (request) => {
      const { owner, seesAll } = callerOf(request);
      const { limit, cursor } = readQuery(listQuery, request.query);
      const page = await engine.batches.list(seesAll ? undefined : owner, Number(limit ?? DEFAULT_PAGE), cursor);
      return { json: { batches: page.batches.map(viewOf), cursor: page.cursor ?? null } };
    }),

    route(BATCH_OPERATIONS.get, async (request, { id }) => ({ json: await fullView(await find(request, id)) })),

    route(BATCH_OPERATIONS.results, async (request, { id }) => {
      const batch = await find(request, id);
      if (batch.status === 'completed') return { headers: { location: await resultsLink(batch) } };
      throw new KmovesError('not_completed', `the batch is ${batch.status}, and only a completed batch has results`);
    }),

    route(BATCH_OPERATIONS.cancel, async (request, { id }) => {
      const now = (await cancel(engine, await find(request, id))) ?? (await find(request, id));
      if (now.status === 'cancelled') return { json: viewOf(now) };
      throw new KmovesError('conflict', `the batch has ended already: it is ${now.status}`);
    }),

    route(BATCH_OPERATIONS.remove, async (request, { id }) => {
      await remove(engine, await find(request, id));
      return {};
    }),
  ];
}

/** The gateway lets no one through without a key; this keeps a mistake in its routes from opening the batches. */
function callerOf({ caller }: Request): Caller {
  if (caller) return caller;
  throw new KmovesError('unauthorized', 'batches need a key: send Authorization: Bearer KEY');
}
