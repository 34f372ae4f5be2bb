import { bulkCache } from '../lib/aws/bulk-cache.js';
import { evaluateChunk } from '../lib/batch/engine/chunk.js';
import { dynamodb, engine, queueUrls } from '../lib/lambda/engine.js';
import { setting } from '../lib/lambda/setting.js';
import { stepHandler } from '../lib/lambda/step-handler.js';
import { collectGarbageSooner } from '../lib/support/garbage.js';

collectGarbageSooner(); // One process grades chunk after chunk.

const cache = bulkCache(dynamodb, setting('CACHE_TABLE'), engine.telemetry);

export const handler = stepHandler(queueUrls.work, (batch, step) => evaluateChunk(engine, cache, batch, Number(step)));
