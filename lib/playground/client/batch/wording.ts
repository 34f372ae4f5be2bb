import type { BatchView } from '../../../batch/engine/view.js';
import { scoreText } from '../../../batch/grading/score.js';
import { grouped, plural } from '../../../support/wording.js';

export const titleOf = ({ name, id }: BatchView) => name ?? `Batch ${id.slice(0, 8)}`;
export const joinFacts = (...facts: unknown[]) => facts.filter(Boolean).join(' · ');

/** A batch's score, with the failed requests that it leaves out. Without one, its status. */
export function standingOf({ status, summary }: BatchView): string {
  const failed = summary?.failedRequests && plural(summary.failedRequests, 'failed request');
  return joinFacts(summary?.interval ? `score ${scoreText(summary)}` : status, failed);
}

/** Why a batch has nothing to show: it failed, or every row did. */
export function whyItFailed({ error, summary }: BatchView): string | undefined {
  if (!summary?.firstError || summary.errors < summary.total) return error?.message;
  return `No row could be graded. Line ${grouped(summary.firstError.line)}: ${summary.firstError.message}`;
}
