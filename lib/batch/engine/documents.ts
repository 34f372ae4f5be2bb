import { text } from 'node:stream/consumers';
import { FORMAT } from './batch.js';
import type { FileStore } from './engine.js';

export function checkFormat(what: string, format: unknown): void {
  if (format !== FORMAT) throw new Error(`${what} has format ${format}, and this release reads format ${FORMAT}`);
}

export async function putDocument(files: FileStore, key: string, content: unknown): Promise<void> {
  await files.put(key, JSON.stringify({ format: FORMAT, content }));
}

export async function readDocument<Content>(files: FileStore, key: string): Promise<Content> {
  const { format, content } = JSON.parse(await text(files.read(key)));
  checkFormat(key, format);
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
