// The parts that we use of packages without types.

declare module 'wilson-score-interval' {
  export default function wilson(hits: number, total: number): { left: number; right: number };
}

declare module 'dynalite' {
  import type { Server } from 'node:http';

  export default function dynalite(options: { path: string; createTableMs: number }): Server;
}

declare module 's3rver' {
  import type { Server } from 'node:http';
  import type { AddressInfo } from 'node:net';
  import type { Readable } from 'node:stream';

  export interface Store {
    getResourcePath(bucket: string, key: string | undefined, resource: string): string;
    putObject(object: {
      bucket: string;
      key: string;
      content: Buffer | Readable;
      metadata: Record<string, string>;
    }): Promise<{ size: number; md5: string }>;
    deleteObject(bucket: string, key: string): Promise<void>;
  }

  export default class S3rver {
    constructor(options: object);
    store: Store;
    /** Exists once it runs. */
    httpServer: Server;
    run(): Promise<AddressInfo>;
  }
}

declare module 's3rver/lib/models/account.js' {
  const account: { DUMMY_ACCOUNT: { createKeyPair(accessKey: string, secret: string): void } };
  export default account;
}
