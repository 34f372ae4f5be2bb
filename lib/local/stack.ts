import { once, setMaxListeners } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Settings } from '../deploy/settings.js';
import { invalid } from '../support/errors.js';
import { startBackground } from './background.js';
import { type Emulators, startEmulators } from './emulators.js';
import { type FunctionHost, hostFunction } from './function-host.js';
import { createGateway, type Gateway } from './gateway.js';
import { waitForSlowReaders } from './keep-alive.js';
import { Links } from './links.js';
import { type Endpoints, endpointEnvironment, OFFLINE_ENVIRONMENT } from './offline.js';
import { type FunctionSpec, readService } from './service.js';

/** Local batches stay until they are deleted. */
const RETENTION_DAYS = '36500';

export interface StackOptions {
  readonly port: number;
  readonly folder: string;
  readonly scheduleMs: number;
  readonly settings: Settings;
  readonly logLevel: string;
  readonly hostNames?: readonly string[];
  /** Gives a function other endpoints, such as a proxy's in front of the emulators. */
  readonly endpointsFor?: (name: string, emulators: Endpoints) => Promise<Endpoints>;
}

export interface Stack {
  readonly url: string;
  readonly emulators: Emulators;
  stop(): Promise<void>;
}

/** The whole service on loopback. Requires: the bundles are built, and `goOffline` has been called. */
export async function startStack(options: StackOptions): Promise<Stack> {
  const { folder, settings, scheduleMs, hostNames = [] } = options;
  const service = readService();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let emulators: Emulators | undefined;

  // The port is opened first, as that is the likeliest step to fail. Early requests wait until the functions are up.
  let open: (gateway: Gateway) => void = () => {};
  const gateway = new Promise<Gateway>((resolve) => {
    open = resolve;
  });
  const server = createServer(async (request, response) => (await gateway)(request, response));
  waitForSlowReaders(server);
  await listen(server, options.port);

  async function stop(): Promise<void> {
    stopping.abort();
    server.close().closeAllConnections();
    await emulators?.stop();
  }

  try {
    await Promise.all(['inbox', 'outbox'].map((name) => mkdir(join(folder, name), { recursive: true })));
    emulators = await startEmulators(service, folder);
    const hosts: FunctionHost[] = [];
    const endpoints: Record<string, Endpoints> = {};
    for (const spec of service.functions) {
      endpoints[spec.name] = (await options.endpointsFor?.(spec.name, emulators.endpoints)) ?? emulators.endpoints;
      const env = { ...environmentOf(spec, emulators, options), ...endpointEnvironment(endpoints[spec.name]) };
      hosts.push(hostFunction(spec, env, stopping.signal));
    }
    const links = new Links(folder, (name) => endpoints[name].s3);
    const authorizer = hosts.find(({ spec }) => settings.KMOVES_KEY_DIGESTS !== '' && spec.name === service.authorizer);
    await startBackground(hosts, emulators, { folder, scheduleMs, signal: stopping.signal });
    const isPublic = settings.KMOVES_PUBLIC === 'true';
    const origins = settings.KMOVES_ORIGINS.match(/[^,]+/g) ?? [];
    open(createGateway(hosts, { authorizer, isPublic, hostNames, origins, cors: service.cors, links }));
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, emulators, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = taken ? 'is already in use' : `cannot be used (${(error as Error).message})`;
    throw invalid(`port ${port} ${cause}; choose another, as in PORT=${taken ? port + 1 : 3000} npm start`);
  }
}

/** Only what serverless.yml gives the function: nothing of the user's own environment. */
function environmentOf(spec: FunctionSpec, emulators: Emulators, options: StackOptions): Record<string, string> {
  const local: Record<string, string> = { ...options.settings, RETENTION_DAYS };
  const declared = Object.entries(spec.environment).map(([name, value]) => [
    name,
    local[name] ?? (typeof value === 'object' ? emulators.refs[value.Ref] : String(value)),
  ]);
  return {
    ...Object.fromEntries(declared),
    ...OFFLINE_ENVIRONMENT,
    POWERTOOLS_SERVICE_NAME: spec.name,
    POWERTOOLS_LOG_LEVEL: options.logLevel,
    POWERTOOLS_METRICS_NAMESPACE: 'kmoves',
    POWERTOOLS_METRICS_DISABLED: 'true',
  };
}
