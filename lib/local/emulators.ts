import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { invalid } from '../support/errors.js';
import { type Endpoints, OFFLINE_ENVIRONMENT } from './offline.js';
import { provision } from './provision.js';
import { ROOT, type Service } from './service.js';

export const BUCKET = 'kmoves';

export interface Emulators {
  readonly endpoints: Endpoints;
  /** What `Ref` gives for each table, queue and bucket of serverless.yml. */
  readonly refs: Readonly<Record<string, string>>;
  /** Rejects if the emulators crash. */
  readonly crashed: Promise<never>;
  stop(): Promise<void>;
}

/** DynamoDB, S3 and SQS on free loopback ports, with the service's resources. They keep their data in `folder`. */
export async function startEmulators(service: Service, folder: string): Promise<Emulators> {
  // A thread, unlike a child process, cannot outlive a killed server and keep the folder locked.
  const thread = new Worker(new URL('build/local/emulators-thread.js', ROOT), {
    workerData: { folder, bucket: BUCKET, accessKey: OFFLINE_ENVIRONMENT.AWS_ACCESS_KEY_ID },
  });
  const crashed = once(thread, 'error').then(([error]) => {
    throw explainCrash(error, folder);
  });
  const stop = async (): Promise<void> => void (await thread.terminate());
  try {
    const endpoints = await Promise.race([
      crashed,
      new Promise<Endpoints>((resolve) => thread.once('message', resolve)),
    ]);
    return { endpoints, refs: await provision(service, endpoints, BUCKET), crashed, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

type StoreError = Error & { code?: string; cause?: StoreError };

/** Names what is wrong with the data folder. Any other error passes. */
export function explainCrash(error: StoreError, folder: string): Error {
  const { code, message } = error.cause ?? error;
  if (code === 'LEVEL_LOCKED')
    return invalid(`cannot open the data in ${folder}: is another server using it? Give each its own KMOVES_DATA`);
  if (/no space left|quota exceeded/i.test(message)) {
    return invalid(
      `the disk that holds ${folder} is full. Free some space and start again: batches go on where they stopped`,
    );
  }
  if (code === 'LEVEL_CORRUPTION' || (code === 'LEVEL_IO_ERROR' && /no such file/i.test(message))) {
    return invalid(
      `the data in ${folder} is damaged (${message}). Restore its dynamodb/, or move that aside to start with no batches`,
    );
  }
  return /^(LEVEL_|E[A-Z]+$)/.test(error.code ?? '') ? invalid(`cannot use the data in ${folder}: ${message}`) : error;
}
