import { markerStore } from '../lib/aws/marker-store.js';
import { scanInbox } from '../lib/batch/engine/inbox.js';
import { reviveStalled } from '../lib/batch/engine/revive.js';
import { parseOptions } from '../lib/batch/options.js';
import { dynamodb, engine } from '../lib/lambda/engine.js';
import { optionalSetting, setting } from '../lib/lambda/setting.js';
import { observed } from '../lib/lambda/telemetry.js';

const inbox = {
  markers: markerStore(dynamodb, setting('INBOX_TABLE')),
  options: parseOptions(optionalSetting('KMOVES_INBOX_OPTIONS')),
  retentionDays: Number(setting('RETENTION_DAYS')),
};

export const handler = observed(async (event: { queueLost?: boolean }) => {
  try {
    await reviveStalled(engine, event.queueLost === true);
  } finally {
    await scanInbox(engine, inbox);
  }
});
