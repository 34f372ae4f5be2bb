import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { hasCode, useBatch } from '../api.js';
import { useShared } from '../state.js';
import { BatchPanel } from './panel.js';
import { Recent } from './recent.js';
import { needsKey } from './upload.js';
import { Uploader, UploadStatus } from './uploader.js';
import { useUploads } from './uploads.js';

export function Batches() {
  const { address, amend, reveals, setKeyPanel } = useShared();
  const { batch, error } = useBatch(address.batch, { isOpen: true });
  const { uploads, add, retry, cancel, forgetEnded, keepBatchOpen } = useUploads();
  const isRefused = hasCode(error, 'unauthorized') || uploads.some(needsKey);
  useEffect(() => {
    if (isRefused) setKeyPanel('needed');
  }, [isRefused]);

  const outcome = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (reveals === 0) return;
    outcome.current?.focus({ preventScroll: true });
    outcome.current?.scrollIntoView();
  }, [reveals]);

  function open() {
    keepBatchOpen();
    forgetEnded();
  }

  function close() {
    amend({ batch: undefined });
    forgetEnded();
    document.getElementById('recent')?.scrollIntoView({ block: 'center' });
  }

  return (
    <>
      <div class="pair">
        <Uploader onFiles={add} />
        <Recent onOpen={open} />
      </div>
      <div id="outcome" ref={outcome} tabindex={-1} class={address.batch || uploads.length > 0 ? 'shown' : ''}>
        <UploadStatus uploads={uploads} onRetry={retry} onCancel={cancel} />
        {address.batch && <BatchPanel batch={batch} error={error} onUse={keepBatchOpen} onDeleted={close} />}
      </div>
    </>
  );
}
