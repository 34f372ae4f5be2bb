import { type Query, QueryClient, useQuery } from '@tanstack/preact-query';
import { ConstantBackoff, handleWhen, retry } from 'cockatiel';
import { hasEnded } from '../../batch/engine/batch.js';
import type { BatchView } from '../../batch/engine/view.js';
import { type ErrorCode, KmovesError } from '../../support/errors.js';
import { useShared } from './state.js';

const TIMEOUT_MS = 15_000;
/** An upload that is slower than this has hung. */
const MIN_BYTES_PER_MS = 10;
const [BUSY_POLL_MS, IDLE_POLL_MS, RETRY_MS] = [500, 5000, 2000];

export const MAY_HAVE_STARTED = 'If the batch has started, the list will show it.';

export const hasCode = (error: unknown, code: ErrorCode) => error instanceof KmovesError && error.code === code;
/** Whether asking again may help. */
export const isPassing = (error: unknown) => hasCode(error, 'internal_error');

/** Every query's key holds the API key, so no owner sees what was fetched for another. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The local server answers even when the browser is offline.
      networkMode: 'always',
      retry: (_, error) => isPassing(error),
      retryDelay: RETRY_MS,
      // A refusal that came again would take the user to the key at each return to the tab.
      refetchOnWindowFocus: ({ state }) => !state.error,
    },
    mutations: { networkMode: 'always' },
  },
});

/** Keeps what a reply says of its key: why it was refused, or '' if it was let in. */
function learnOfKey(key: string, refusal: string): void {
  const earlier = queryClient.getQueryData(['refusal', key]);
  queryClient.setQueryData(['refusal', key], refusal);
  // The server's keys have changed, so what it said of any other key, or of none, is out of date.
  if (earlier !== undefined && earlier !== refusal)
    void queryClient.resetQueries({ queryKey: ['refusal'], predicate: ({ queryKey }) => queryKey[1] !== key });
  // A query that was refused has stopped polling.
  const wasRefused = ({ queryKey, state }: Query) =>
    queryKey[1] === key && state.fetchStatus === 'idle' && hasCode(state.error, 'unauthorized');
  if (refusal === '') void queryClient.invalidateQueries({ predicate: wasRefused });
}

/** @throws {KmovesError} with a message to show. Its code is `unauthorized` if the key is missing or wrong. */
export async function call<Result>(key: string, method: string, path: string, more = {}): Promise<Result> {
  function refusal(message: string): KmovesError {
    learnOfKey(key, message);
    return new KmovesError('unauthorized', message);
  }
  if (!/^[!-~]*$/.test(key)) throw refusal('A key has no spaces, and only ASCII characters.');
  const headers = { ...more, ...(key && { authorization: `Bearer ${key}` }) };
  const reply = await fetch(path, { method, headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new KmovesError('internal_error', 'The server cannot be reached.');
  });
  if (reply.status === 401) throw refusal('This server needs a key for batches.');
  if (reply.status === 403 && key) throw refusal('This key is not known here.');

  const content = await reply.json().catch(() => undefined);
  // The gateway's own errors, such as a 429, say nothing of the key.
  if (reply.ok || content?.error) learnOfKey(key, '');
  if (reply.ok && (content || reply.status === 204)) return content;
  const code: ErrorCode = content?.error?.code ?? 'internal_error';
  const ofGateway = `The server answered ${reply.status}${content?.message ? `: ${content.message}` : ''}.`;
  throw new KmovesError(code, content?.error?.message ?? ofGateway);
}

/**
 * Why the key was last refused, by any request. Empty if it is let in. With `keepsAsking` it is also tried at each poll,
 * as a right key gets the same replies whether the server uses keys or not.
 */
export function useRefusal(key: string, { keepsAsking = false } = {}) {
  const messageOf = (error: Error) => (hasCode(error, 'unauthorized') ? error.message : Promise.reject(error));
  const queryFn = () => call(key, 'GET', 'v1/batches?limit=1').then(() => '', messageOf);
  return useQuery({ queryKey: ['refusal', key], queryFn, enabled: keepsAsking, refetchInterval: IDLE_POLL_MS });
}

export const batchPath = (id: string) => `v1/batches/${encodeURIComponent(id)}`;
export const refreshRecent = () => void queryClient.invalidateQueries({ queryKey: ['recent'] });
export const pollingPause = (batches: readonly BatchView[]) => (batches.every(hasEnded) ? IDLE_POLL_MS : BUSY_POLL_MS);

/** Preact Query would hold back its own retries while the tab is hidden, and with them the files that wait. */
const repeating = retry(handleWhen(isPassing), { maxAttempts: 5, backoff: new ConstantBackoff(RETRY_MS) });

/** A browser reads no folder, and no file that has changed since it was chosen. `fetch` would not say so. */
async function checkReadable(file: File): Promise<void> {
  try {
    const reader = file.stream().getReader();
    await reader.read();
    await reader.cancel();
  } catch {
    throw new Error('It cannot be read: it is a folder, or has changed since it was chosen. Choose the file again.');
  }
}

/** Puts a file into the bucket, unless that is cancelled, and gives the upload's id. */
export const storeFile = (key: string, body: File, cancelled: AbortSignal): Promise<string> =>
  repeating.execute(async () => {
    if (cancelled.aborted) return '';
    await checkReadable(body);
    const { upload, url } = await call<{ upload: string; url: string }>(key, 'POST', 'v1/uploads');
    const timeout = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(body.size / MIN_BYTES_PER_MS));
    const signal = AbortSignal.any([cancelled, timeout]);
    const headers = { 'content-type': 'application/octet-stream' };
    const reply = await fetch(url, { method: 'PUT', body, headers, signal }).catch(() => undefined);
    if (reply?.ok || cancelled.aborted) return upload;
    await checkReadable(body);
    throw new KmovesError('internal_error', 'The file could not be uploaded.');
  });

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** If the reply is lost, it asks again, and the Idempotency-Key gives the same batch. */
export async function startBatch(key: string, query: Record<string, unknown>, once = randomId()): Promise<BatchView> {
  const path = `v1/batches?${new URLSearchParams(query as Record<string, string>)}`;
  const batch = await repeating
    .execute(() => call<BatchView>(key, 'POST', path, { 'idempotency-key': once }))
    .catch((error) => {
      if (isPassing(error)) error.message += ` ${MAY_HAVE_STARTED}`;
      throw error;
    });
  queryClient.setQueryData(['batch', key, batch.id], batch);
  refreshRecent();
  return batch;
}

/** A batch, followed until it ends. One that is open is followed for longer: it may be deleted, or lose its rows. */
export function useBatch(id: string | undefined, { isOpen = false } = {}) {
  const { key } = useShared();
  const { data, error, failureReason } = useQuery({
    queryKey: ['batch', key, id],
    queryFn: () => call<BatchView>(key, 'GET', batchPath(id ?? '')),
    enabled: Boolean(id),
    staleTime: isOpen ? 0 : Number.POSITIVE_INFINITY,
    refetchInterval: ({ state: { data, error } }) =>
      data && !error && (isOpen || !hasEnded(data)) ? pollingPause([data]) : false,
  });
  return { batch: error ? undefined : data, error: error ?? failureReason };
}
