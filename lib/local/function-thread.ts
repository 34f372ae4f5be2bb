import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { Invocation, Outcome } from './function-host.js';

const { handler } = createRequire(import.meta.url)(workerData.path);

parentPort?.on('message', async ({ requestId, event, deadline }: Invocation) => {
  const context = { awsRequestId: requestId, getRemainingTimeInMillis: () => deadline - Date.now() };
  let outcome: Outcome;
  try {
    outcome = { requestId, result: await handler(event, context) };
  } catch (error) {
    outcome = { requestId, error: error instanceof Error ? error : new Error(String(error)) };
  }
  parentPort?.postMessage(outcome);
});
parentPort?.postMessage({ requestId: 'start' } satisfies Outcome);
