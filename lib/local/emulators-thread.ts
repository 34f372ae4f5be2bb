import { once } from 'node:events';
import { rmSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import dynalite from 'dynalite';
import { Level } from 'level';
import { createSqsServer } from 'local-aws-sqs';
import S3rver from 's3rver';
import account from 's3rver/lib/models/account.js';
import { makeWritesAtomic } from './atomic-s3.js';
import { waitForSlowReaders } from './keep-alive.js';
import type { Endpoints } from './offline.js';

const HOST = '127.0.0.1';
const { folder, bucket, accessKey } = workerData as { folder: string; bucket: string; accessKey: string };
const urlOf = (address: unknown): string => `http://${HOST}:${(address as AddressInfo).port}`;

/** The emulators check no signature, and any program or web page can reach a loopback port. */
function requireAccessKey(server: Server): void {
  const [serve] = server.listeners('request');
  server.removeAllListeners('request').on('request', (request, response) => {
    if (`${request.headers.authorization} ${request.url}`.includes(accessKey)) serve.call(server, request, response);
    else response.writeHead(403).end();
  });
}

// dynalite hides why its database would not open. Trying it first gives the cause, before any other file is touched.
const database = new Level(join(folder, 'dynamodb'));
await database.open();
await database.close();

const dynamodb = dynalite({ path: database.location, createTableMs: 0 }).listen(0, HOST);
requireAccessKey(dynamodb);
await once(dynamodb, 'listening');

account.DUMMY_ACCOUNT.createKeyPair(accessKey, 'none');
const s3 = new S3rver({
  address: HOST,
  port: 0,
  silent: true,
  vhostBuckets: false,
  directory: join(folder, 's3'),
  configureBuckets: [{ name: bucket }],
});
makeWritesAtomic(s3.store, join(folder, 's3-drafts'));
// The parts of uploads that a kill cut short. On AWS, the bucket's lifecycle removes them.
rmSync(s3.store.getResourcePath(bucket, undefined, 'uploads'), { recursive: true, force: true });

const sqs = await createSqsServer({ hostname: HOST, port: 0 });
requireAccessKey(sqs);

const endpoints: Endpoints = {
  dynamodb: urlOf(dynamodb.address()),
  s3: urlOf(await s3.run()),
  sqs: urlOf(sqs.address()),
};
requireAccessKey(s3.httpServer);
waitForSlowReaders(s3.httpServer);
parentPort?.postMessage(endpoints);
