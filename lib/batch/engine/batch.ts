import type { Failure } from '../../support/errors.js';
import type { BatchOptions } from '../options.js';

export const STATUSES = ['queued', 'running', 'completed', 'failed', 'cancelled'] as const;
export type Status = (typeof STATUSES)[number];

/** The version of the tables' items and of the queues' messages. */
export const FORMAT = 1;

export function checkFormat(what: string, format: unknown, known = FORMAT): void {
  if (format !== known) throw new Error(`${what} has format ${format}, and this release reads none past ${known}`);
}

/** The id of a batch or of an upload. */
export const ID_PATTERN = /^[0-9a-f]{32}$/;

/**
 * An id can come back, when a batch is deleted and its idempotency key is used again.
 * `run` never does, so late work for the old batch cannot touch the new one.
 */
export interface BatchRef {
  readonly id: string;
  readonly run: string;
}

/** A number is a chunk's index. */
export type BatchStep = 'plan' | number | 'assemble' | 'close';

export interface StepMessage extends BatchRef {
  readonly step: BatchStep;
}

export interface SourceFile {
  readonly key: string;
  /** Pins the version: a file that is replaced fails the batch, and is never read in part. */
  readonly etag: string;
  /** The name under `inbox/`, for a batch of the inbox. */
  readonly inboxName?: string;
}

/** Times are epoch milliseconds. */
export interface Batch extends BatchRef {
  readonly format: number;
  readonly owner: string;
  readonly status: Status;
  readonly options: BatchOptions;
  readonly source: SourceFile;
  /** What its owner calls the file. */
  readonly name?: string;
  /** Tells a repeated request from another one under the same idempotency key. */
  readonly fingerprint?: string;
  /** The id of the batch whose rows this one grades again. */
  readonly from?: string;
  readonly createdAt: number;
  readonly endedAt?: number;
  /** In epoch seconds, as DynamoDB's TTL needs. */
  readonly expiresAt: number;
  readonly error?: Failure;

  readonly total?: number;
  readonly chunks?: number;
  readonly done: number;
  /** The steps that are over. A completed status stands for `assemble`. */
  readonly finished: ReadonlySet<string>;
  readonly attempts: Readonly<Record<string, number>>;
  /** Until when each claimed step belongs to its claimant. */
  readonly leases: Readonly<Record<string, number>>;
  /** When a step was last claimed or finished. */
  readonly progressAt: number;
  readonly revivedAt?: number;
}

/** The batch after a conditional write, or undefined if the condition did not hold. */
export type Changed = Batch | undefined;

export function hasEnded({ status }: Pick<Batch, 'status'>): boolean {
  return status !== 'queued' && status !== 'running';
}

/** The steps that can run now and are not finished. This function is the whole state machine. */
export function dueSteps(batch: Batch): BatchStep[] {
  if (hasEnded(batch)) return batch.finished.has('close') ? [] : ['close'];
  if (batch.chunks === undefined) return ['plan'];
  const missing = [...Array(batch.chunks).keys()].filter((index) => !batch.finished.has(String(index)));
  return missing.length > 0 ? missing : ['assemble'];
}

export function messagesFor({ id, run }: BatchRef, steps: readonly BatchStep[]): StepMessage[] {
  return steps.map((step) => ({ id, run, step }));
}

/** For the due steps of a later kind than this one. A chunk does not queue the other chunks, as the plan did that. */
export function messagesAfter(step: BatchStep, batch: Batch): StepMessage[] {
  const rank = (each: BatchStep): number =>
    ['plan', 'chunk', 'assemble', 'close'].indexOf(typeof each === 'number' ? 'chunk' : each);
  const later = dueSteps(batch).filter((due) => rank(due) > rank(step));
  return messagesFor(batch, later);
}
