import { useLayoutEffect, useState } from 'preact/hooks';
import { useBatch } from '../api.js';
import { Button, download } from '../controls.js';
import { useShared } from '../state.js';
import { OptionControls, type Options } from './options.js';
import { canRetry, isUnfinished, type Upload } from './uploads.js';
import { standingOf, whyItFailed } from './wording.js';

const SAMPLE_ROWS = `id,group,digits,k,output
a,careful,508,2,1598
b,careful,2026,5,715959
c,careful,41,1,71
a,hasty,508,2,1798
b,hasty,2026,5,"It is 715,959."
c,hasty,41,1,71
`;
const SAMPLE = new File([SAMPLE_ROWS], 'sample.csv');

export function Uploader({ onFiles }: { onFiles: (files: Iterable<File>, options: Options) => void }) {
  const [options, setOptions] = useState<Options>({});
  const [isOver, setOver] = useState(false);

  function choose({ currentTarget: picker }: { currentTarget: HTMLInputElement }) {
    onFiles(picker.files ?? [], options);
    picker.value = ''; // So that the same file can be chosen again.
  }

  // Anywhere on the page: a browser would otherwise leave it to open a file that misses the target.
  useLayoutEffect(() => {
    function drag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles(event.dataTransfer.files, options);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, drag, { signal: listening.signal });
    return () => listening.abort();
  });

  return (
    <section class="card">
      <h2>Grade a batch</h2>
      <label id="drop" class={isOver ? 'over' : ''}>
        <strong>Drop files here, or choose them</strong>
        <span class="quiet">JSON Lines, a JSON array or CSV, gzipped or not</span>
        <input id="file" type="file" multiple onChange={choose} />
      </label>
      <p class="quiet">
        The columns are <code>s</code> or <code>digits</code>, <code>k</code> and <code>output</code>, and if you like{' '}
        <code>id</code>, <code>group</code> and <code>rule</code>. OpenAI's, Anthropic's, Bedrock's and Gemini's batch
        results for <code>kmoves tasks</code> work as they are.
      </p>
      <div class="actions small">
        <Button label="Grade a sample" onClick={() => onFiles([SAMPLE], options)} />
        <Button label="Download the sample" onClick={() => download(SAMPLE, SAMPLE.name)} />
      </div>
      <OptionControls id="options" legend="Options for the next files" options={options} onChange={setOptions} />
    </section>
  );
}

type StatusProps = { uploads: readonly Upload[]; onRetry: () => void; onCancel: () => void };

export function UploadStatus({ uploads, onRetry, onCancel }: StatusProps) {
  return (
    <div id="uploads">
      <div id="files" role="status">
        {uploads.map((upload) => (
          <FileOutcome key={upload.id} upload={upload} />
        ))}
      </div>
      <div class="actions small">
        {uploads.some(canRetry) && <Button label="Try again" onClick={onRetry} />}
        {uploads.some(isUnfinished) && <Button label="Cancel the upload" onClick={onCancel} />}
      </div>
    </div>
  );
}

function FileOutcome({ upload: { file, key, canceller, doing, batchId, error } }: { upload: Upload }) {
  const isOwn = key === useShared().key;
  const { batch } = useBatch(isOwn ? batchId : undefined);
  const failure = doing ? undefined : (error?.message ?? (batch && whyItFailed(batch)));
  let progress = batch ? standingOf(batch) : `sent${isOwn ? '' : ' with the earlier key'}`;
  if (doing) progress = `${doing}…`;
  if (canceller.signal.aborted) progress = doing ? 'cancelling…' : 'cancelled';
  return <p class={failure ? 'error' : 'quiet'}>{`${file.name}: ${failure ?? progress}`}</p>;
}
