import * as v from 'valibot';
import type { Batch } from '../batch/engine/batch.js';
import { ID_PATTERN, randomId } from '../batch/engine/create.js';
import { layout } from '../batch/engine/layout.js';
import { cancel, remove, submit } from '../batch/engine/manage.js';
import type { Engine, FileLinks } from '../batch/engine/stores.js';
import { type BatchView, viewOf, viewWithSummary } from '../batch/engine/view.js';
import { optionEntries, optionsFrom } from '../batch/options.js';
import { invalid, KmovesError } from '../core/errors.js';
import { described } from '../core/fields.js';
import { readQuery } from '../core/query.js';
import { json } from './replies.js';
import type { Caller, Reply, Request, Route } from './route.js';

const DEFAULT_PAGE = 50;

export const submitQuery = v.strictObject({
  ...optionEntries,
  upload: described(v.optional(v.string()), 'the id of an upload that holds the rows'),
});

export const listQuery = v.strictObject({
  limit: described(v.optional(v.pipe(v.string(), v.regex(/^([1-9]\d?|100)$/))), 'a whole number from 1 to 100'),
  cursor: described(v.optional(v.pipe(v.string(), v.regex(/^\d{13}-[0-9a-f]{32}$/))), 'the cursor of the page before'),
});

export function batchRoutes(engine: Engine, links: FileLinks, retentionDays: number): Route[] {
  /** Another owner's batch looks exactly like none. */
  async function find(request: Request, id: string): Promise<Batch> {
    const { owner, seesAll } = callerOf(request);
    const batch = ID_PATTERN.test(id) ? await engine.batches.get(id) : undefined;
    if (batch && (seesAll || batch.owner === owner)) return batch;
    throw new KmovesError('not_found', 'no such batch');
  }

  async function fullView(batch: Batch): Promise<BatchView> {
    const resultsUrl = batch.status === 'completed' ? await links.toRead(layout.results(batch)) : undefined;
    try {
      return { ...(await viewWithSummary(engine.files, batch)), resultsUrl };
    } catch (error) {
      // Deleting removes the files before the record.
      if (await engine.files.info(layout.summary(batch))) throw error;
      throw new KmovesError('not_found', "the batch's files have been removed; if a DELETE failed, send it again");
    }
  }

  async function startUpload(request: Request): Promise<Reply> {
    const upload = randomId();
    return json({ upload, url: await links.toWrite(layout.upload(callerOf(request).owner, upload)) });
  }

  async function create(request: Request): Promise<Reply> {
    const { owner } = callerOf(request);
    const { body, headers } = request;
    const { upload, ...options } = readQuery(submitQuery, request.query);
    if (upload !== undefined && body.length > 0) throw invalid('give the rows in the body or as an upload, not both');
    if (upload === undefined && body.length === 0) throw invalid('the body is empty: send the rows, or ?upload=ID');
    const rows = upload === undefined ? { body } : { upload };
    const idempotencyKey = headers['idempotency-key'] || undefined;
    const batch = await submit(engine, { owner, options: optionsFrom(options), rows, idempotencyKey }, retentionDays);
    engine.telemetry.info('batch accepted', { batchId: batch.id });
    return json(await fullView(batch), 202, { location: `/v1/batches/${batch.id}` });
  }

  async function list(request: Request): Promise<Reply> {
    const { owner, seesAll } = callerOf(request);
    const { limit, cursor } = readQuery(listQuery, request.query);
    const page = await engine.batches.list(seesAll ? undefined : owner, Number(limit ?? DEFAULT_PAGE), cursor);
    return json({ batches: page.batches.map(viewOf), cursor: page.cursor ?? null });
  }

  async function results(batch: Batch): Promise<Reply> {
    if (batch.status !== 'completed') {
      throw new KmovesError('not_completed', `the batch is ${batch.status}, and only a completed batch has results`);
    }
    return { status: 302, headers: { location: await links.toRead(layout.results(batch)) }, body: '' };
  }

  async function stop(batch: Batch, request: Request): Promise<Reply> {
    const now = (await cancel(engine, batch)) ?? (await find(request, batch.id));
    if (now.status !== 'cancelled')
      throw new KmovesError('conflict', `the batch has ended already: it is ${now.status}`);
    return json(viewOf(now));
  }

  async function destroy(batch: Batch): Promise<Reply> {
    await remove(engine, batch);
    return { status: 204, headers: {}, body: '' };
  }

  const onBatch = (method: string, suffix: string, act: (batch: Batch, request: Request) => Promise<Reply>): Route => ({
    method,
    path: `/v1/batches/{id}${suffix}`,
    handle: async (request, { id }) => act(await find(request, id), request),
  });

  return [
    { method: 'POST', path: '/v1/uploads', handle: startUpload },
    { method: 'POST', path: '/v1/batches', handle: create },
    { method: 'GET', path: '/v1/batches', handle: list },
    onBatch('GET', '', async (batch) => json(await fullView(batch))),
    onBatch('GET', '/results', results),
    onBatch('POST', '/cancel', stop),
    onBatch('DELETE', '', destroy),
  ];
}

/** The gateway lets no one through without a key; this keeps a mistake in its routes from opening the batches. */
function callerOf({ caller }: Request): Caller {
  if (caller) return caller;
  throw new KmovesError('unauthorized', 'batches need a key: send Authorization: Bearer KEY');
}
