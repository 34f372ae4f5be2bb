import type * as v from 'valibot';
import type { BatchView } from '../../../batch/engine/view.js';
import type { REPLY_SCHEMAS } from '../../../http/reply-schemas.js';
import { plural } from '../../../support/wording.js';
import { linkTo } from '../address.js';
import { call, isKeyRefusal } from '../api.js';
import { byId, element } from '../dom.js';

const PAGE = 8;

export const titleOf = ({ name, id }: BatchView): string => name ?? `Batch ${id.slice(0, 8)}`;

let latest = 0;

/** Lists the newest batches or, given a cursor, adds the next older ones. */
export async function showRecent(cursor?: string): Promise<void> {
  const mine = ++latest;
  const query = new URLSearchParams({ limit: String(PAGE), ...(cursor && { cursor }) });
  const page = await call<v.InferOutput<typeof REPLY_SCHEMAS.Batches>>('GET', `v1/batches?${query}`).catch(
    (error: Error) => error,
  );
  if (mine !== latest) return;
  if (page instanceof Error) {
    byId('recent-note').textContent = isKeyRefusal(page)
      ? 'Enter your API key, at the top of the page, to see your batches.'
      : page.message;
    return;
  }
  if (cursor) byId('recent').append(...page.batches.map(entryOf));
  else byId('recent').replaceChildren(...page.batches.map(entryOf));
  byId('recent-note').textContent = byId('recent').hasChildNodes() ? '' : 'None yet.';
  byId('older').hidden = page.cursor === null;
  byId('older').onclick = () => showRecent(page.cursor ?? undefined);
}

/** A plain link, so that the browser's own history and tabs work. The case that is shown stays as it is. */
function entryOf(batch: BatchView): HTMLElement {
  const { id, status, source, total, createdAt } = batch;
  const time = new Date(createdAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const facts = [status, ...(total === null ? [] : [plural(total, 'row')]), ...(source ? ['inbox'] : []), time];
  return element(
    'li',
    {},
    element('a', { href: linkTo({ batch: id }) }, titleOf(batch)),
    element('span', { class: 'quiet' }, facts.join(' · ')),
  );
}
