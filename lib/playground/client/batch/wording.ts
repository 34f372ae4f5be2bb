import type { BatchView } from '../../../batch/engine/view.js';
import type { Counts } from '../../../batch/grading/score.js';
import { grouped, plural } from '../../../support/wording.js';

export const titleOf = ({ name, id }: BatchView) => name ?? `Batch ${id.slice(0, 8)}`;
export const failedRequestsOf = ({ failedRequests }: Counts) =>
  failedRequests && plural(failedRequests, 'failed request');
export const joinFacts = (...facts: unknown[]) => facts.filter(Boolean).join(' · ');

/** Why a batch has nothing to show: it failed, or every row did. */
export function failureOf({ error, summary }: BatchView): string | undefined {
  if (!summary?.firstError || summary.errors < summary.total) return error?.message;
  return `No row could be graded. Line ${grouped(summary.firstError.line)}: ${summary.firstError.message}`;
}
