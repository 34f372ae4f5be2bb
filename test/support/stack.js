import { sqsClient } from '../../lib/aws/step-queue.js';
import { readSettings } from '../../lib/deploy/settings.js';
import { startStack } from '../../lib/local/stack.js';
import { until } from './processes.js';
import { startProxy } from './proxy.js';
import { isEmpty } from './queues.js';
import { scratch } from './scratch.js';

/** The local stack, with a proxy in front of the emulators for each function. */
export async function startTestStack(env = {}, folder = scratch()) {
  const proxies = {};
  const stack = await startStack({
    port: 0,
    folder,
    scheduleMs: 200,
    logLevel: 'SILENT',
    settings: readSettings(env),
    async endpointsFor(name, emulators) {
      proxies[name] = await startProxy(emulators);
      return proxies[name].endpoints;
    },
  });
  async function stop() {
    await stack.stop();
    for (const proxy of Object.values(proxies)) proxy.stop();
  }

  const { endpoints, refs } = stack.emulators;
  const sqs = sqsClient({ endpoint: endpoints.sqs });
  /** Lets all batch work run out, so that none of it reaches the next test's `hold`. */
  async function settle() {
    for (const proxy of Object.values(proxies)) proxy.release();
    // In the order that a batch passes through them, or it could slip between two looks.
    for (const queue of [refs.ControlQueue, refs.WorkQueue, refs.ControlQueue]) await until(() => isEmpty(sqs, queue));
  }
  return { ...stack, folder, proxies, settle, stop };
}

/** Calls the API with a key. `onReply` sees every exchange. */
export function client(urlOf, key, onReply) {
  async function call(method, path, body, headers) {
    const response = await fetch(urlOf() + path, {
      method,
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      redirect: 'manual',
    });
    const text = await response.text();
    const isJson = method !== 'HEAD' && response.headers.get('content-type') === 'application/json';
    const reply = {
      status: response.status,
      headers: response.headers,
      text,
      json: isJson ? JSON.parse(text) : undefined,
    };
    onReply?.(method, path, reply);
    return reply;
  }
  const [get, post, remove] = ['GET', 'POST', 'DELETE'].map((method) => call.bind(null, method));
  const ended = (id) =>
    until(async () => {
      const { json } = await get(`/v1/batches/${id}`);
      return json.endedAt && json;
    });
  return { call, get, post, remove, ended };
}
