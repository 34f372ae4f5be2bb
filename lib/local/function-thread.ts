import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { Invocation, InvocationResult } from './function-host.js';

const { handler } = createRequire(import.meta.url)(workerData.path);

parentPort?.on('message', async ({ requestId, event, deadline }: Invocation) => {
  const context = { awsRequestId: requestId, getRemainingTimeInMillis: () => deadline - Date.now() };
  let ended: InvocationResult;
  try {
    ended = { requestId, result: await handler(event, context) };
  } catch (error) {
    ended = { requestId, error: error instanceof Error ? error : new Error(String(error)) };
  }
  parentPort?.postMessage(ended);
});
parentPort?.postMessage({ requestId: 'start' } satisfies InvocationResult);
