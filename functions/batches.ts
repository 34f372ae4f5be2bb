import { fileLinks } from '../lib/aws/file-store.js';
import { batchRoutes } from '../lib/http/batch-routes.js';
import { engine, s3 } from '../lib/lambda/engine.js';
import { httpHandler } from '../lib/lambda/http-handler.js';
import { setting } from '../lib/lambda/setting.js';

export const handler = httpHandler(
  batchRoutes(engine, fileLinks(s3, setting('BUCKET')), Number(setting('RETENTION_DAYS'))),
);
