import fc from 'fast-check';
import { afterAll } from 'vitest';
import { endpointEnvironment, goOffline } from '../../lib/local/offline.js';
import { removeScratch } from './scratch.js';

fc.configureGlobal({ seed: 20_090_003, numRuns: 300 });

// A client that a test forgets to point at an emulator still stays on loopback.
const nowhere = 'http://127.0.0.1:9';
goOffline(process.env);
Object.assign(process.env, endpointEnvironment({ dynamodb: nowhere, s3: nowhere, sqs: nowhere }));
process.env.AWS_ENDPOINT_URL = nowhere;
for (const name of Object.keys(process.env)) if (name.startsWith('KMOVES_')) delete process.env[name];

afterAll(removeScratch);
