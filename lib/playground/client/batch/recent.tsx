import { useInfiniteQuery } from '@tanstack/preact-query';
import type { BatchView } from '../../../batch/engine/view.js';
import { plural } from '../../../support/wording.js';
import { linkTo } from '../address.js';
import { call, hasCode, pollingPause, queryClient, useBatch } from '../api.js';
import { Button, passFocusOn } from '../controls.js';
import { useShared } from '../state.js';
import { describeOptions } from './options.js';
import { joinFacts, standingOf, titleOf, whyItFailed } from './wording.js';

type Page = { batches: BatchView[]; cursor: string | null };

const PAGE_SIZE = 8;

export function Recent({ onOpen }: { onOpen: () => void }) {
  const { key } = useShared();
  const { data, error, failureReason, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['recent', key],
    queryFn: ({ pageParam }) =>
      call<Page>(key, 'GET', `v1/batches?limit=${PAGE_SIZE}${pageParam && `&cursor=${pageParam}`}`),
    initialPageParam: '',
    getNextPageParam: ({ cursor }) => cursor,
    // The server's keys may have changed since a refusal. This one takes no one to the key, so it may come again.
    refetchOnWindowFocus: true,
    refetchInterval: ({ state }) =>
      !state.error && pollingPause(state.data?.pages.flatMap(({ batches }) => batches) ?? []),
  });
  const batches = error ? undefined : data?.pages.flatMap((page) => page.batches);
  const note = hasCode(error, 'unauthorized')
    ? 'Enter your API key, at the top of the page, to see your batches.'
    : (failureReason?.message ?? (batches?.length === 0 && 'None yet.'));
  return (
    <section class="card" tabindex={-1}>
      <h2>Recent batches</h2>
      <div id="recent">
        {note && <p class="quiet">{note}</p>}
        <ul class="entries">
          {batches?.map((batch) => (
            <Entry key={batch.id} listed={batch} onOpen={onOpen} />
          ))}
        </ul>
        {hasNextPage && <Button label="Show older ones" onClick={() => fetchNextPage()} />}
      </div>
    </section>
  );
}

/** A plain link, so that the browser's own history and tabs work. */
function Entry({ listed, onOpen }: { listed: BatchView; onOpen: () => void }) {
  const { key } = useShared();
  const { id, status, options, source, total, createdAt, endedAt } = listed;
  // A list holds no summaries. An Idempotency-Key can give the id of a deleted batch to a new one.
  const { batch } = useBatch(status === 'completed' ? id : undefined);
  const summary = batch?.endedAt === endedAt ? batch?.summary : undefined;
  const failure = whyItFailed({ ...listed, summary });
  const facts = joinFacts(
    !failure && standingOf({ ...listed, summary }),
    total && plural(total, 'row'),
    describeOptions(options),
    source && 'inbox',
    new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }),
  );
  function open() {
    // The batch may be open already, with a refusal that this very list shows to be out of date.
    void queryClient.invalidateQueries({ queryKey: ['batch', key, id], predicate: ({ state }) => !!state.error });
    onOpen();
  }
  return (
    <li ref={passFocusOn}>
      <a href={linkTo({ batch: id })} onClick={open}>
        {titleOf(listed)}
      </a>
      {failure && <span class="error">{failure}</span>}
      <span class="quiet">{facts}</span>
    </li>
  );
}
