import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { randomId } from '../api.js';
import { useShared } from '../state.js';
import type { Options } from './options.js';
import { canRetry, hasTheTurn, isInQueue, isUnfinished, isWaiting, needsKey, submit, type Upload } from './upload.js';

/** Makes each file a batch of its own, in turn. */
export function useUploads() {
  const { key, address, goTo, reveal } = useShared();
  const [uploads, setUploads] = useState<readonly Upload[]>([]);
  // An upload ends long after the drawing in which it began.
  const latest = useRef({ key, openBatch: address.batch });
  latest.current = { key, openBatch: address.batch };
  // The batch that a file's new batch may replace in the panel: one that the user has not turned to since the drop.
  const replaceable = useRef<string>(undefined);

  const change = (isChosen: (upload: Upload) => boolean, next: (upload: Upload) => Upload) =>
    setUploads((all) => all.map((each) => (isChosen(each) ? next(each) : each)));
  const replace = (upload: Upload) => setUploads((all) => all.map((each) => (each.id === upload.id ? upload : each)));

  /** A key that is refused has no owner, so its file takes the present one. */
  const queuedAgain = (upload: Upload): Upload => ({
    ...upload,
    key: needsKey(upload) ? latest.current.key : upload.key,
    status: { is: 'waiting' },
  });

  async function send(upload: Upload) {
    const canceller = new AbortController();
    replace({ ...upload, status: { is: 'uploading', canceller } });
    const tried = await submit(upload, canceller.signal);
    const hasPresentKey = tried.key === latest.current.key;
    replace(needsKey(tried) && !hasPresentKey ? queuedAgain(tried) : tried);
    if (tried.status.is === 'sent' && hasPresentKey) show(tried.status.batchId);
  }

  function show(batch: string) {
    const { openBatch } = latest.current;
    if (openBatch && openBatch !== replaceable.current) return;
    replaceable.current = batch;
    goTo({ batch });
  }

  // A plain effect waits for a frame or a timer, which a hidden tab holds back.
  const next = uploads.some(hasTheTurn) ? undefined : uploads.find(isWaiting);
  useLayoutEffect(() => {
    if (next) void send(next);
  }, [next]);

  useLayoutEffect(() => change(needsKey, queuedAgain), [key]);

  useEffect(() => {
    const warn = (event: Event) => uploads.some(isUnfinished) && event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [uploads]);

  const forgetEnded = () => setUploads((all) => (all.some(isInQueue) ? all : all.filter(canRetry)));

  function add(files: Iterable<File>, options: Options) {
    const added = [...files].map(
      (file): Upload => ({ id: randomId(), file, options, key, status: { is: 'waiting' }, mayHaveBatch: false }),
    );
    forgetEnded();
    change(needsKey, queuedAgain); // An old refusal would hold the new files back, though the keys may have changed.
    setUploads((all) => [...all, ...added]);
    replaceable.current = address.batch;
    reveal();
  }

  function retry() {
    change(canRetry, queuedAgain);
    replaceable.current = address.batch;
  }

  function cancel() {
    for (const { status } of uploads) if (status.is === 'uploading') status.canceller.abort();
    change(isUnfinished, (upload) => {
      const isUnderWay = upload.status.is === 'uploading' || upload.status.is === 'cancelling';
      return { ...upload, status: { is: isUnderWay ? 'cancelling' : 'cancelled' } };
    });
  }

  function keepBatchOpen() {
    replaceable.current = undefined;
  }

  return { uploads, add, retry, cancel, forgetEnded, keepBatchOpen };
}
