import type { Bytes } from '../../support/decode.js';
import type { Failure } from '../../support/errors.js';
import type { Telemetry } from '../../support/telemetry.js';
import type { Batch, BatchRef, Changed, StepMessage } from './batch.js';

// What the batch engine needs from the outside world: its stores and its queue. lib/aws implements them.

export type Ending =
  { readonly status: 'completed' | 'cancelled' } | { readonly status: 'failed'; readonly error: Failure };

/** Every change is one conditional write to one item, so no change can bring back a deleted batch. */
export interface BatchStore {
  /** False if the id is taken. */
  create(batch: Batch): Promise<boolean>;
  /** Never an expired batch. */
  get(id: string): Promise<Batch | undefined>;
  /** Newest first; every owner's if `owner` is undefined. */
  list(owner: string | undefined, limit: number, cursor?: string): Promise<{ batches: Batch[]; cursor?: string }>;
  /** The ids of the batches that are not closed. */
  unclosed(): Promise<string[]>;
  remove(batch: BatchRef): Promise<void>;

  /** Takes a step that is neither over nor leased, and counts the attempt. */
  claim(message: StepMessage, leaseMs: number): Promise<Changed>;
  release(message: StepMessage): Promise<void>;
  finishPlan(batch: BatchRef, total: number, chunks: number): Promise<Changed>;
  finishChunk(batch: BatchRef, index: number, rows: number): Promise<Changed>;
  end(batch: BatchRef, ending: Ending): Promise<Changed>;
  finishClose(batch: BatchRef): Promise<Changed>;

  /** Succeeds for one of the callers that saw the batch in this state. */
  noteRevival(batch: Batch): Promise<Changed>;
  /** Forgets leases and attempts, when no claimant can be alive. */
  forgetClaims(batch: BatchRef): Promise<Changed>;
}

/** Which batches use an upload. The last batch to leave seals it, and no batch can join a sealed upload. */
export interface UploadStore {
  /** False if the upload is sealed. */
  join(batch: Batch): Promise<boolean>;
  /** True if the upload is sealed by now, so that its file can be removed. */
  leave(batch: Batch): Promise<boolean>;
}

/** Which version of an inbox file was last taken up. Markers never expire, so a file is not run again when its batch does. */
export interface Marker {
  readonly name: string;
  /** Absent when that version was replaced before it could be read. */
  readonly etag?: string;
  readonly batchId: string;
  /** False until the batch is known to exist. */
  readonly started: boolean;
}

export interface MarkerStore {
  getMany(names: readonly string[]): Promise<Map<string, Marker>>;
  /** False if the marker no longer names `previous`. */
  replace(marker: Marker, previous: Marker | undefined): Promise<boolean>;
  markStarted(name: string, batchId: string): Promise<void>;
  forgetVersion(name: string, batchId: string): Promise<void>;
  /** Only the newest batch of a name may write its outbox files, and only while no other is writing them. */
  lockOutbox(name: string, batchId: string, leaseMs: number): Promise<'locked' | 'busy' | 'superseded'>;
  unlockOutbox(name: string, batchId: string): Promise<void>;
}

export interface FileInfo {
  readonly key: string;
  readonly etag: string;
  readonly size: number;
}

export interface FileStore {
  /** Returns the ETag. */
  put(key: string, body: string | Uint8Array): Promise<string>;
  putStream(key: string, body: Bytes): Promise<void>;
  read(key: string): Bytes;
  /** Undefined if the file is gone, or is no longer that version. */
  readVersion(key: string, etag: string): Promise<Bytes | undefined>;
  info(key: string): Promise<FileInfo | undefined>;
  /** A page at a time. */
  list(prefix: string): AsyncIterable<FileInfo[]>;
  remove(keys: readonly string[]): Promise<void>;
}

/** URLs that work without a key, for a while. */
export interface FileLinks {
  /** A browser saves the file as `saveAs`, if that is given. */
  toRead(key: string, saveAs?: string): Promise<string>;
  toWrite(key: string): Promise<string>;
}

/** The queue may repeat, reorder or lose any message. */
export interface StepQueue {
  send(messages: readonly StepMessage[]): Promise<void>;
}

export interface Engine {
  readonly batches: BatchStore;
  readonly uploads: UploadStore;
  readonly files: FileStore;
  readonly queue: StepQueue;
  readonly telemetry: Telemetry;
}
