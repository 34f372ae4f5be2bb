import type { Server } from 'node:http';

/**
 * Node closes a connection 5 seconds after it has handed a reply to the system. If the client is still
 * reading that reply, Node's `fetch` drops the rest of it. So it is left to the client to close.
 */
export function waitForSlowReaders(server: Server): void {
  server.keepAliveTimeout = 0;
}
