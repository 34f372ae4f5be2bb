import { createHash, randomUUID } from 'node:crypto';
import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Store } from 's3rver';

/**
 * S3 writes are atomic. s3rver writes in place and answers before it is done, and its deletes race
 * with each other, so a reader or a kill can meet half an object. This swaps files in whole instead,
 * in synchronous steps that no other request can come between.
 */
export function makeWritesAtomic(store: Store, scratch: string): void {
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(scratch, { recursive: true });
  const replaceFile = (path: string, text: string): void => {
    writeFileSync(join(scratch, 'small'), text);
    renameSync(join(scratch, 'small'), path);
  };

  store.putObject = async ({ bucket, key, content, metadata }) => {
    const pathOf = (resource: string): string => store.getResourcePath(bucket, key, resource);
    const draft = join(scratch, randomUUID());
    const hash = createHash('md5');
    let size = 0;
    async function* measured(): AsyncGenerator<Buffer> {
      for await (const bytes of Buffer.isBuffer(content) ? [content] : content) {
        hash.update(bytes);
        size += bytes.length;
        yield bytes;
      }
    }
    try {
      await pipeline(measured, createWriteStream(draft));
      mkdirSync(dirname(pathOf('object')), { recursive: true });
      rmSync(pathOf('object.md5'), { force: true }); // s3rver recomputes a missing hash, but trusts a stale one.
      replaceFile(pathOf('metadata.json'), JSON.stringify({ 'content-type': metadata['content-type'] }));
      renameSync(draft, pathOf('object'));
    } finally {
      rmSync(draft, { force: true });
    }
    const md5 = hash.digest('hex');
    replaceFile(pathOf('object.md5'), md5);
    return { size, md5 };
  };

  store.deleteObject = async (bucket, key) => {
    const paths = ['object', 'object.md5', 'metadata.json'].map((resource) =>
      store.getResourcePath(bucket, key, resource),
    );
    for (const path of paths) rmSync(path, { force: true });
    // S3 has no folders, so the empty ones go. A key's first folder stays, as it may be too large to list each time.
    let folder = dirname(paths[0]);
    for (let depth = key.split('/').length; depth > 2 && isEmptyFolder(folder); depth--) {
      rmdirSync(folder);
      folder = dirname(folder);
    }
  };
}

/** An earlier delete of the same key may have removed the folder. */
const isEmptyFolder = (path: string): boolean => existsSync(path) && readdirSync(path).length === 0;
