import { markerStore } from '../lib/aws/marker-store.js';
import { assemble } from '../lib/batch/engine/assemble.js';
import { close } from '../lib/batch/engine/close.js';
import { plan } from '../lib/batch/engine/plan.js';
import { dynamodb, engine, queueUrls } from '../lib/lambda/engine.js';
import { setting } from '../lib/lambda/setting.js';
import { stepHandler } from '../lib/lambda/step-handler.js';

const markers = markerStore(dynamodb, setting('INBOX_TABLE'));

export const handler = stepHandler(queueUrls.control, (batch, step, leaseMs) => {
  if (step === 'plan') return plan(engine, batch);
  return step === 'assemble' ? assemble(engine, batch) : close(engine, markers, batch, leaseMs);
});
