import { text } from 'node:stream/consumers';
import type { Summary } from '../grading/summary.js';
import type { Totals } from '../grading/tally.js';
import type { RawRow } from '../read/raw-row.js';
import { type Batch, checkFormat } from './batch.js';
import type { FileStore } from './stores.js';
import { UPGRADES } from './upgrade.js';

/** The version of the JSON files that a batch stores. */
export const DOCUMENT_FORMAT = 6;

export interface Documents {
  rows: RawRow[];
  /** Undefined if the chunk must be graded again. */
  tally: Totals | undefined;
  summary: Summary;
}

export async function putDocument(files: FileStore, key: string, content: Documents[keyof Documents]): Promise<void> {
  await files.put(key, JSON.stringify({ format: DOCUMENT_FORMAT, content }));
}

/** In today's shape, whichever release stored it. */
export async function readDocument<Kind extends keyof Documents>(
  files: FileStore,
  kind: Kind,
  key: string,
  { options }: Batch,
): Promise<Documents[Kind]> {
  const { format, content } = JSON.parse(await text(files.read(key)));
  const upgrade = UPGRADES[format];
  if (upgrade) return upgrade[kind](content as never, options);
  checkFormat(key, format, DOCUMENT_FORMAT);
  return content;
}

export async function keysUnder(files: FileStore, prefix: string): Promise<string[]> {
  const keys: string[] = [];
  for await (const page of files.list(prefix)) keys.push(...page.map(({ key }) => key));
  return keys;
}

export async function removeUnder(files: FileStore, prefix: string): Promise<void> {
  for await (const page of files.list(prefix)) await files.remove(page.map(({ key }) => key));
}
