// The local stack, with a DynamoDB that the parent process can stop or hang.
import { goOffline } from '../../lib/local/offline.js';
import { HANG } from '../support/proxy.js';
import { startTestStack } from '../support/stack.js';

goOffline(process.env);
const stack = await startTestStack({}, process.argv[2]);
const proxies = Object.values(stack.proxies);
const problems = [stack.proxies['dictionary-order'], stack.proxies['matchstick-number']];

process.on('message', (state) => {
  for (const proxy of problems) {
    if (state === 'stopped') proxy.stop();
    proxy.intercept = state === 'hanging' ? HANG : undefined;
  }
});
process.on('disconnect', () => process.exit());
setInterval(() => {
  for (const proxy of proxies) proxy.calls.length = 0; // The record itself must not count as growth.
  process.send({ megabytes: process.memoryUsage.rss() / 1e6 });
}, 250);
process.send({ url: stack.url });
