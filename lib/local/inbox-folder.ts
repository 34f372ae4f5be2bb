import { createReadStream } from 'node:fs';
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import pMap from 'p-map';
import { keysUnder } from '../batch/engine/documents.js';
import type { FileStore } from '../batch/engine/engine.js';
import { INBOX } from '../batch/engine/layout.js';

/** A file that changed more recently than this may still be being written. */
const SETTLE_MS = 1000;

/** Keeps the bucket's `inbox/` the same as a plain folder. */
export class InboxFolder {
  /** For each name in the bucket, the size and times that it was copied at; '' if not known. */
  private copied: Map<string, string> | undefined;

  constructor(
    private readonly folder: string,
    private readonly files: FileStore,
  ) {}

  async copyToBucket(): Promise<void> {
    this.copied ??= new Map((await keysUnder(this.files, INBOX)).map((key) => [key.slice(INBOX.length), '']));
    const { copied } = this;
    await mkdir(this.folder, { recursive: true });
    const paths = await readdir(this.folder, { recursive: true });
    // Editors, spreadsheets and file managers leave hidden files and lock files beside the real ones.
    const names = new Set(
      paths.map((path) => path.replaceAll(sep, '/')).filter((name) => !/(^|\/)(\.|~\$)/.test(name)),
    );
    await pMap(names, (name) => this.copy(name, copied), { concurrency: 4, stopOnError: false });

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
    // The ETag is a hash of the content, so a file that is copied again is not run again.
    await this.files.putStream(`${INBOX}${name}`, createReadStream(path)).catch((error: NodeJS.ErrnoException) => {
      if (error.syscall !== 'open') throw error;
      console.error(`Skipped an inbox file until it changes: ${error.message}`);
    });
    copied.set(name, version);
  }
}
