import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Runs `loop(post)` on each of `count` kept-alive connections. */
export async function overConnections(url, count, loop) {
  const agent = new Agent({ keepAlive: true, maxSockets: count });
  const post = (path, body) =>
    new Promise((resolve, reject) => {
      const onReply = async (reply) => resolve({ status: reply.statusCode, json: JSON.parse(await text(reply)) });
      request(url + path, { method: 'POST', agent }, onReply)
        .on('error', reject)
        .end(body);
    });
  await Promise.all(Array.from({ length: count }, () => loop(post)));
  agent.destroy();
}
