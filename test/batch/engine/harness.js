import { text } from 'node:stream/consumers';
import { UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { batchStore } from '../../../lib/aws/batch-store.js';
import { dynamoClient } from '../../../lib/aws/dynamodb.js';
import { fileStore, s3Client } from '../../../lib/aws/file-store.js';
import { keysUnder } from '../../../lib/batch/engine/documents.js';
import { BUCKET, startEmulators } from '../../../lib/local/emulators.js';
import { endpointEnvironment } from '../../../lib/local/offline.js';
import { readService } from '../../../lib/local/service.js';
import { httpEvent, SCHEDULED_EVENT, sqsEvent } from '../../support/events.js';
import { refusal, startProxy } from '../../support/proxy.js';
import { evaluate } from '../../support/rows.js';
import { scratch } from '../../support/scratch.js';

/** The time left to a function whose lease has run out by the time anyone looks. */
export const ALREADY_OVER = -20_000;

/** The real batch handlers on the emulators, with the test delivering each message and firing the schedule. */
export function useEngine() {
  const world = {};
  const handlers = {};
  const expectedOf = new Map();
  let emulators;

  beforeAll(async () => {
    const service = readService();
    emulators = await startEmulators(service, scratch());
    const { endpoints, refs } = emulators;
    world.dynamodb = dynamoClient({ endpoint: endpoints.dynamodb });
    world.files = fileStore(s3Client({ endpoint: endpoints.s3 }), BUCKET);
    world.batches = batchStore(world.dynamodb, 'BatchTable');
    world.proxy = await startProxy(endpoints);

    for (const [name, value] of service.functions.flatMap(({ environment }) => Object.entries(environment))) {
      process.env[name] = value.Ref ? refs[value.Ref] : String(value);
    }
    const quiet = { POWERTOOLS_LOG_LEVEL: 'SILENT', POWERTOOLS_METRICS_DISABLED: 'true', KMOVES_INBOX_OPTIONS: '' };
    Object.assign(process.env, quiet, endpointEnvironment(world.proxy.endpoints));
    for (const name of ['batches', 'worker', 'coordinator', 'schedule']) {
      handlers[name] = (await import(`../../../functions/${name}.ts`)).handler;
    }
  });
  afterEach(async () => {
    world.proxy.release();
    await world.files.remove(await world.keysUnder('inbox/'));
    await world.drain();
  });
  afterAll(async () => {
    world.proxy.stop();
    await emulators.stop();
  });

  return Object.assign(world, {
    async api(method, target, body, headers) {
      const reply = await handlers.batches(httpEvent(method, target, body, { owner: 'inbox', headers }), {});
      return { status: reply.statusCode, ...(reply.body && { json: JSON.parse(reply.body) }) };
    },
    submit: async (rows, query = '', headers) =>
      (await world.api('POST', `/v1/batches${query}`, rows, headers)).json.id,
    /** Gives the upload's id. */
    async upload(body) {
      const { upload, url } = (await world.api('POST', '/v1/uploads')).json;
      await fetch(url, { method: 'PUT', body });
      return upload;
    },
    schedule: () => handlers.schedule(SCHEDULED_EVENT, {}),

    /** The messages sent since the last call. They come from the proxy, as each poll of the emulator takes 40 ms. */
    take: () => world.proxy.messages.splice(0).map((body) => JSON.parse(body)),
    invoke: (name, bodies, timeLeft = 60_000, receives = 1) =>
      handlers[name](sqsEvent(bodies, receives), { getRemainingTimeInMillis: () => timeLeft }),
    /** False if the message should come again. */
    async deliver(task, timeLeft) {
      const name = typeof task.step === 'number' ? 'worker' : 'coordinator';
      return (await world.invoke(name, [JSON.stringify(task)], timeLeft)).batchItemFailures.length === 0;
    },
    /** Refuses every call from write number `writes` of `work` on, as if its process had died. False if it made fewer. */
    async diesAt(writes, work) {
      let seen = 0;
      let hasDied = false;
      world.proxy.intercept = (call) => {
        hasDied ||= call.isWrite && seen++ === writes;
        return hasDied ? refusal(call) : undefined;
      };
      await work();
      world.proxy.intercept = undefined;
      return hasDied;
    },
    /** Delivers until the queues are empty, or a message fits `stopAt`; gives those not delivered. */
    async drain(tasks = [], stopAt = () => false) {
      let waiting = [...tasks, ...world.take()];
      for (let round = 0; waiting.length > 0 && !waiting.some(stopAt); round++) {
        if (round === 50) throw new Error('the queues never empty');
        const again = [];
        for (const task of waiting) if (!(await world.deliver(task))) again.push(task);
        waiting = [...again, ...world.take()];
      }
      return waiting;
    },

    setNumber: (id, name, value) =>
      world.dynamodb.send(
        new UpdateItemCommand({
          TableName: 'BatchTable',
          Key: { id: { S: id } },
          UpdateExpression: `SET ${name} = :value`,
          ExpressionAttributeValues: { ':value': { N: String(value) } },
        }),
      ),
    quietFor: (id, minutes) => world.setNumber(id, 'progressAt', Date.now() - minutes * 60_000),
    read: (key) => text(world.files.read(key)),
    keysUnder: (prefix) => keysUnder(world.files, prefix),
    outboxSummary: async (name) => JSON.parse(await world.read(`outbox/${name}.summary.json`)),

    /** Exactly the command line's results and summary, and no working file left. */
    async expectComplete(id, rows) {
      const expected = expectedOf.get(rows) ?? (await evaluate(rows));
      expectedOf.set(rows, expected);
      const { json: batch } = await world.api('GET', `/v1/batches/${id}`);
      const { total } = expected.summary;
      expect(batch).toMatchObject({ status: 'completed', total, done: total, summary: expected.summary });
      expect((await (await fetch(batch.resultsUrl)).text()) === expected.text).toBe(true);
      expect((await world.keysUnder(`batches/${id}/`)).map((key) => key.split('/').at(-1))).toEqual([
        'results.jsonl',
        'summary.json',
      ]);
      if (batch.source) {
        expect((await world.read(`outbox/${batch.name}.results.jsonl`)) === expected.text).toBe(true);
        expect(await world.outboxSummary(batch.name)).toMatchObject({
          id,
          summary: expected.summary,
          endedAt: batch.endedAt,
        });
      }
    },
  });
}

export const isStep = (kind) => (task) => (kind === 'chunk' ? typeof task.step === 'number' : task.step === kind);
