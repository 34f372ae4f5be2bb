import { Readable } from 'node:stream';
import {
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsCommand,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { getSignedUrl } from '@aws-sdk/s3-request-presigner';
import type { FileLinks, FileStore } from '../batch/engine/stores.js';
import { type Connection, requestHandler } from './client-config.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

const MAX_KEYS_PER_DELETE = 1000;
const PART_BYTES = 8 * 1024 * 1024;
/** A URL may stop working sooner, when the credentials of the role that signed it expire. */
const LINK_SECONDS = 3600;

export function s3Client(connection: Connection = {}): S3Client {
  return new S3Client({
    ...connection,
    requestHandler,
    // Otherwise a presigned PUT carries the checksum of an empty body, and S3 refuses the real one.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
}

const unquoted = (etag = ''): string => etag.replaceAll('"', '');
const typeOf = (key: string): string | undefined =>
  ({ json: 'application/json', jsonl: 'application/x-ndjson' })[key.replace(/.*\./s, '')];

async function unlessStatus<T>(statuses: number[], call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof S3ServiceException && statuses.includes(error.$metadata.httpStatusCode ?? 0)) return undefined;
    throw error;
  }
}

export function fileStore(client: S3Client, Bucket: string): FileStore {
  async function deleteKeys(keys: string[]): Promise<string[]> {
    const Delete = { Objects: keys.map((Key) => ({ Key })), Quiet: true };
    const { Errors = [] } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }));
    return Errors.map(({ Key }) => Key as string);
  }

  return {
    async put(Key, Body) {
      return unquoted((await client.send(new PutObjectCommand({ Bucket, Key, Body, ContentType: typeOf(Key) }))).ETag);
    },

    async putStream(Key, body) {
      const params = { Bucket, Key, Body: Readable.from(body, { objectMode: false }), ContentType: typeOf(Key) };
      // A killed function cannot abort its upload either, so the bucket's lifecycle removes all stray parts.
      await new Upload({ client, params, partSize: PART_BYTES, queueSize: 2, leavePartsOnError: true }).done();
    },

    async *read(Key) {
      yield* (await client.send(new GetObjectCommand({ Bucket, Key }))).Body as Readable;
    },

    async readVersion(Key, etag) {
      const command = new GetObjectCommand({ Bucket, Key, IfMatch: `"${etag}"` });
      const file = await unlessStatus([404, 412], client.send(command));
      const body = file?.Body as Readable | undefined;
      if (unquoted(file?.ETag) === etag) return body;
      body?.destroy(); // The local store ignores If-Match.
      return undefined;
    },

    async info(key) {
      const head = await unlessStatus([404], client.send(new HeadObjectCommand({ Bucket, Key: key })));
      return head && { key, etag: unquoted(head.ETag), size: head.ContentLength ?? 0 };
    },

    // This uses ListObjects, as the local store cannot page ListObjectsV2.
    async *list(Prefix) {
      let Marker: string | undefined;
      do {
        // XML cannot carry every character of a key. The local store ignores the request to encode them.
        const command = new ListObjectsCommand({ Bucket, Prefix, Marker, EncodingType: 'url' });
        const { Contents = [], IsTruncated, EncodingType } = await client.send(command);
        const decoded = (key: string): string => (EncodingType ? decodeURIComponent(key.replaceAll('+', ' ')) : key);
        const page = Contents.map(({ Key = '', ETag, Size = 0 }) => ({
          key: decoded(Key),
          etag: unquoted(ETag),
          size: Size,
        }));
        yield page;
        Marker = IsTruncated ? page.at(-1)?.key : undefined;
      } while (Marker !== undefined);
    },

    async remove(keys) {
      for (const group of inGroupsOf(MAX_KEYS_PER_DELETE, keys)) await sendUntilDone(group, deleteKeys);
    },
  };
}

/** RFC 8187's encoding, in which a name cannot break out of its header. */
function headerEncoded(name: string): string {
  return encodeURIComponent(name).replace(/['()*]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
}

export function fileLinks(client: S3Client, Bucket: string): FileLinks {
  const options = { expiresIn: LINK_SECONDS };
  return {
    toRead(Key, saveAs) {
      const ResponseContentDisposition = saveAs && `attachment; filename*=UTF-8''${headerEncoded(saveAs)}`;
      return getSignedUrl(client, new GetObjectCommand({ Bucket, Key, ResponseContentDisposition }), options);
    },
    toWrite: (Key) => getSignedUrl(client, new PutObjectCommand({ Bucket, Key }), options),
  };
}
