import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { hasCode, useBatch } from '../api.js';
import { useShared } from '../state.js';
import { BatchPanel } from './panel.js';
import { Recent } from './recent.js';
import { Uploader, UploadStatus } from './uploader.js';
import { useUploads } from './uploads.js';

export function Batches() {
  const { address, reveals, setKeyPanel } = useShared();
  const { batch, error } = useBatch(address.batch, { isOpen: true });
  const { uploads, add, cancel, forgetEnded } = useUploads();
  const needsKey = hasCode(error, 'unauthorized') || uploads.some(({ stage }) => stage === 'refused');
  useEffect(() => {
    if (needsKey) setKeyPanel('needed');
  }, [needsKey]);

  const outcome = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (reveals === 0) return;
    outcome.current?.focus({ preventScroll: true });
    outcome.current?.scrollIntoView();
  }, [reveals]);

  return (
    <>
      <div class="pair">
        <Uploader onFiles={add} />
        <Recent onOpen={forgetEnded} />
      </div>
      <div id="outcome" ref={outcome} tabindex={-1} class={address.batch || uploads.length > 0 ? 'shown' : ''}>
        <UploadStatus uploads={uploads} onCancel={cancel} />
        {address.batch && <BatchPanel batch={batch} error={error} />}
      </div>
    </>
  );
}
