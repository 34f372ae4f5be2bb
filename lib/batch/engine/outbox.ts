import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Bytes } from '../../support/decode.js';
import { attempt } from '../../support/errors.js';
import { parseJson } from '../../support/json.js';
import { exceedsBytes } from '../../support/strings.js';
import { checkedRows, scoredRows, scoredTasks } from '../grading/score.js';
import type { Summary } from '../grading/summary.js';
import { LAST_GOOD, OUTBOX, RESULTS_SUFFIX, SUMMARY_SUFFIX } from './layout.js';
import type { FileStore } from './stores.js';
import type { BatchView } from './view.js';

const MAX_KEY_BYTES = 1024;

/** The bucket, or the local server's folder. Each write of a file must be atomic. */
export interface OutboxStore extends Pick<FileStore, 'read' | 'putStream' | 'remove'> {
  info(key: string): Promise<object | undefined>;
}

/** The keys of a name's two files. */
type Pair = Record<'results' | 'summary', string>;

export function outboxPair(name: string): Pair {
  return { results: `${OUTBOX}${name}${RESULTS_SUFFIX}`, summary: `${OUTBOX}${name}${SUMMARY_SUFFIX}` };
}

/** The one fault that a version's own summary does not show. */
export const CHECKS_NOTHING = 'it has no answer to check, though its last good version checked outputs';

/** Why a batch's results are not worth keeping, if that is so. */
function faultOf(summary: Summary | undefined, lastGood: Summary | undefined): string | undefined {
  if (!summary) return 'its batch failed';
  if (summary.errorsOfNoModel?.wrong)
    return 'it mixes models or providers, and errors that name no model leave it no score';
  if ((summary.missingReplies ?? 0) > scoredTasks(summary)) return 'it has more missing replies than scored tasks';
  if (summary.errors >= scoredRows(summary)) return 'every row is an error or a failed request';
  const hasAnswer = checkedRows(summary) > (summary.unanswered ?? 0);
  return lastGood && checkedRows(lastGood) > 0 && !hasAnswer ? CHECKS_NOTHING : undefined;
}

/** The outbox's files are the user's, so they are never upgraded. Before format 3, every failed request counts as missing. */
function summaryIn(text: string): Summary | undefined {
  const { format = 1, summary }: Partial<BatchView> & { format?: number } = attempt(() => parseJson(text)) ?? {};
  return summary && format < 3 ? { ...summary, missingReplies: summary.failedRequests } : summary;
}

/**
 * Replaces a name's summary and results, and keeps the last good pair for as long as the newest is not good.
 * This may be killed anywhere, and the next call may be for a newer file, so even a good pair first sets the old one aside.
 */
export async function writeOutbox(
  store: OutboxStore,
  name: string,
  summary: string,
  results?: Bytes,
): Promise<{ fault?: string }> {
  const [newest, aside] = [outboxPair(name), outboxPair(`${name}${LAST_GOOD}`)];
  let lastGood = (await store.info(aside.summary)) && summaryIn(await text(store.read(aside.summary)));
  if ((await store.info(newest.summary)) && (await store.info(newest.results))) {
    const old = await text(store.read(newest.summary));
    const oldSummary = summaryIn(old);
    if (!faultOf(oldSummary, lastGood)) {
      await writePair(store, aside, old, store.read(newest.results));
      lastGood = oldSummary;
    }
  }
  await writePair(store, newest, summary, results);
  const fault = faultOf(summaryIn(summary), lastGood);
  if (!fault) await writePair(store, aside);
  return { fault };
}

/** The old summary is removed first and the new one is written last, so a summary always describes the results beside it. */
async function writePair(store: OutboxStore, keys: Pair, summary?: string, results?: Bytes): Promise<void> {
  await store.remove([keys.summary]);
  await (results ? store.putStream(keys.results, results) : store.remove([keys.results]));
  if (summary !== undefined) await store.putStream(keys.summary, Readable.from(Buffer.from(summary)));
}

/** Why a name's results could never be written to the outbox, if that is so. */
export function whyNoOutbox(name: string): string | undefined {
  if (exceedsBytes(outboxPair(`${name}${LAST_GOOD}`).results, MAX_KEY_BYTES))
    return 'its name is too long for the outbox';
  if (name.endsWith(LAST_GOOD)) return `its name ends in ${LAST_GOOD}, so its results could replace another file's`;
  // The call that removes older results is in XML, which cannot hold these control characters.
  const fitsXml = [...name].every((each) => each >= ' ' || '\t\n\r'.includes(each));
  return fitsXml ? undefined : 'its name has a control character';
}
