import { batchStore } from '../aws/batch-store.js';
import { dynamoClient } from '../aws/dynamodb.js';
import { fileStore, s3Client } from '../aws/file-store.js';
import { sqsClient, stepQueue } from '../aws/step-queue.js';
import { uploadStore } from '../aws/upload-store.js';
import type { Engine } from '../batch/engine/stores.js';
import { setting } from './setting.js';
import { telemetry } from './telemetry.js';

// What the four batch functions share. The clients live as long as the process, and so do their connections.

export const dynamodb = dynamoClient();
export const s3 = s3Client();
export const sqs = sqsClient();
export const queueUrls = { work: setting('WORK_QUEUE'), control: setting('CONTROL_QUEUE') };

export const engine: Engine = {
  batches: batchStore(dynamodb, setting('BATCH_TABLE')),
  uploads: uploadStore(dynamodb, setting('BATCH_TABLE')),
  files: fileStore(s3, setting('BUCKET')),
  queue: stepQueue(sqs, queueUrls),
  telemetry,
};
