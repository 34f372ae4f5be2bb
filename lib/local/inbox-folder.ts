import { createReadStream } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import { keysUnder } from '../batch/engine/documents.js';
import { INBOX } from '../batch/engine/layout.js';
import type { FileStore } from '../batch/engine/stores.js';
import { listFiles } from '../support/folder.js';
import { exceedsBytes } from '../support/strings.js';

/** A file that changed more recently than this may still be being written. */
const SETTLE_MS = 1000;
/** A file's name has 255 bytes, and the local store needs the rest for the last good results' name and its own suffix. */
const MAX_NAME_BYTES = 209;

/** Keeps the bucket's `inbox/` the same as a plain folder. */
export class InboxFolder {
  /** For each name in the bucket, the size and times that it was copied at; '' if not known. */
  private copied: Map<string, string> | undefined;

  constructor(
    private readonly folder: string,
    private readonly files: FileStore,
    private readonly complain: (message: string) => void,
  ) {}

  async copyToBucket(): Promise<void> {
    this.copied ??= new Map((await keysUnder(this.files, INBOX)).map((key) => [key.slice(INBOX.length), '']));
    const { copied } = this;
    await mkdir(this.folder, { recursive: true });
    const listing = listFiles(this.folder);
    for (const trouble of listing.troubles) this.complain(`Skipped the inbox file ${trouble}`);
    const names = new Set(listing.names);
    const copy = (name: string): Promise<void> =>
      this.copy(name, copied).catch((error) => this.complain(`Skipped the inbox file ${name}: ${error.message}`));
    await pMap(names, copy, { concurrency: 4 });

    const gone = [...copied.keys()].filter((name) => !names.has(name));
    await this.files.remove(gone.map((name) => `${INBOX}${name}`));
    for (const name of gone) copied.delete(name);
  }

  private async copy(name: string, copied: Map<string, string>): Promise<void> {
    const path = join(this.folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isFile() || Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS) return;
    const version = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (copied.get(name) === version) return;
    if (exceedsBytes(basename(name), MAX_NAME_BYTES)) throw new Error(`its name is over ${MAX_NAME_BYTES} bytes`);
    if (/(?![\t\n])\p{Cc}/u.test(name)) throw new Error('its name has a control character, such as a carriage return');
    // The local store's ETag is a hash of the content, so a file that is copied again is not run again.
    await this.files.putStream(`${INBOX}${name}`, createReadStream(path));
    copied.set(name, version);
  }
}
