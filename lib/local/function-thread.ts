import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { workerData } from 'piscina';

// The pool would never settle a call to a thread that fails as it starts. So the bundle's error waits for the calls.
const bundle = (async () => createRequire(import.meta.url)(workerData.path))();
bundle.catch(() => {});

/** Calls the bundle's handler as Lambda does. */
export default async function invoke({ event, deadline }: { event: unknown; deadline: number }): Promise<unknown> {
  const { handler } = await bundle;
  return handler(event, { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() });
}
