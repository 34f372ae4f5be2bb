import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { InvokeStore } from '@aws/lambda-invoke-store';
import { workerData } from 'piscina';

// Calls overlap here. As on Lambda, this store keeps each one's log lines under its own id.
const invocations = await InvokeStore.getInstanceAsync();

// The pool would never settle a call to a thread that fails as it starts. So the bundle's error waits for the calls.
const bundle = (async () => createRequire(import.meta.url)(workerData.path))();
bundle.catch(() => {});

/** Calls the bundle's handler as Lambda does. */
export default async function invoke({ event, deadline }: { event: unknown; deadline: number }): Promise<unknown> {
  const { handler } = await bundle;
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() };
  return invocations.run({}, () => handler(event, context));
}
