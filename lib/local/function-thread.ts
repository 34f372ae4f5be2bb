import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { workerData } from 'piscina';

const { handler } = createRequire(import.meta.url)(workerData.path);

/** Calls the bundle's handler as Lambda does. */
export default function invoke({ event, deadline }: { event: unknown; deadline: number }): Promise<unknown> {
  return handler(event, { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => deadline - Date.now() });
}
