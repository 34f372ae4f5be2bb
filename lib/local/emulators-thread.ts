import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import dynalite from 'dynalite';
import { createSqsServer } from 'local-aws-sqs';
import S3rver from 's3rver';
import { makeWritesAtomic } from './atomic-s3.js';
import { waitForSlowReaders } from './keep-alive.js';
import type { Endpoints } from './offline.js';

const HOST = '127.0.0.1';
const { folder, bucket } = workerData as { folder: string; bucket: string };
const urlOf = (address: unknown): string => `http://${HOST}:${(address as AddressInfo).port}`;

const dynamodb = dynalite({ path: join(folder, 'dynamodb'), createTableMs: 0 }).listen(0, HOST);
await once(dynamodb, 'listening');
// The database opens at its first use. If another server holds it, fail now, before its files are touched.
await fetch(urlOf(dynamodb.address()), {
  method: 'POST',
  headers: {
    'content-type': 'application/x-amz-json-1.0',
    'x-amz-target': 'DynamoDB_20120810.ListTables',
    'x-amz-date': '20000101T000000Z',
    authorization: 'AWS4-HMAC-SHA256 Credential=none, SignedHeaders=host, Signature=none',
  },
  body: '{}',
});

const cors = `<CORSConfiguration><CORSRule><AllowedOrigin>*</AllowedOrigin><AllowedHeader>*</AllowedHeader>
  <AllowedMethod>GET</AllowedMethod><AllowedMethod>PUT</AllowedMethod></CORSRule></CORSConfiguration>`;
const s3 = new S3rver({
  address: HOST,
  port: 0,
  silent: true,
  vhostBuckets: false,
  directory: join(folder, 's3'),
  configureBuckets: [{ name: bucket, configs: [cors] }],
});
makeWritesAtomic(s3.store, join(folder, 's3-drafts'));

const sqs = await createSqsServer({ hostname: HOST, port: 0 });

const endpoints: Endpoints = {
  dynamodb: urlOf(dynamodb.address()),
  s3: urlOf(await s3.run()),
  sqs: urlOf(sqs.address()),
};
waitForSlowReaders(s3.httpServer);
parentPort?.postMessage(endpoints);
