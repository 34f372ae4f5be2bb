import { QueryClient, useQuery } from '@tanstack/preact-query';
import { ConstantBackoff, handleWhen, retry } from 'cockatiel';
import { hasEnded } from '../../batch/engine/batch.js';
import type { BatchView } from '../../batch/engine/view.js';
import { type ErrorCode, KmovesError } from '../../support/errors.js';
import { useShared } from './state.js';

const TIMEOUT_MS = 15_000;
/** An upload that is slower than this has hung. */
const MIN_BYTES_PER_MS = 10;
const [BUSY_POLL_MS, IDLE_POLL_MS, RETRY_MS] = [500, 5000, 2000];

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

/** @throws {KmovesError} with a message to show. Its code is `unauthorized` if the key is missing or wrong. */
export async function call<Result>(key: string, method: string, path: string, more = {}): Promise<Result> {
  function refusal(message: string): KmovesError {
    queryClient.setQueryData(['refusal', key], message); // The key's panel shows it.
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
  if (reply.ok && (content || reply.status === 204)) return content;
  const code: ErrorCode = content?.error?.code ?? 'internal_error';
  const ofGateway = `The server answered ${reply.status}${content?.message ? `: ${content.message}` : ''}.`;
  throw new KmovesError(code, content?.error?.message ?? ofGateway);
}

export const batchPath = (id: string) => `v1/batches/${encodeURIComponent(id)}`;
export const refreshRecent = () => void queryClient.invalidateQueries({ queryKey: ['recent'] });
export const pollingPause = (batches: readonly BatchView[]) => (batches.every(hasEnded) ? IDLE_POLL_MS : BUSY_POLL_MS);

/** Preact Query would hold back its own retries while the tab is hidden, and with them the files that wait. */
const repeating = retry(handleWhen(isPassing), { maxAttempts: 5, backoff: new ConstantBackoff(RETRY_MS) });

/** Puts a file into the bucket, unless that is cancelled, and gives the upload's id. */
export const storeFile = (key: string, body: File, cancelled: AbortSignal): Promise<string> =>
  repeating.execute(async () => {
    if (cancelled.aborted) return '';
    const { upload, url } = await call<{ upload: string; url: string }>(key, 'POST', 'v1/uploads');
    const timeout = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(body.size / MIN_BYTES_PER_MS));
    const signal = AbortSignal.any([cancelled, timeout]);
    const headers = { 'content-type': 'application/octet-stream' };
    const reply = await fetch(url, { method: 'PUT', body, headers, signal }).catch(() => undefined);
    if (reply?.ok || cancelled.aborted) return upload;
    throw new KmovesError('internal_error', 'The file could not be uploaded.');
  });

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** If the reply is lost, it asks again, and the Idempotency-Key gives the same batch. */
export async function startBatch(key: string, query: Record<string, unknown>, once = randomId()): Promise<BatchView> {
  const path = `v1/batches?${new URLSearchParams(query as Record<string, string>)}`;
  const batch = await repeating
    .execute(() => call<BatchView>(key, 'POST', path, { 'idempotency-key': once }))
    .catch((error) => {
      if (isPassing(error)) error.message += ' If the batch has started, the list will show it.';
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
