import { createInterface } from 'node:readline';
import { CloudFormationClient, type CloudFormationClientConfig } from '@aws-sdk/client-cloudformation';
import { fromIni, fromNodeProviderChain } from '@aws-sdk/credential-providers';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { invalid } from '../support/errors.js';
import { PREFIX_OF_STAGE_DEFAULT, type Source } from './source.js';
import type { Target } from './target.js';

/** Keys that last this long need no renewal. */
const LONGEST_DEPLOY_MS = 45 * 60_000;

interface Connection {
  readonly client: CloudFormationClient;
  /** These make the framework deploy to the account that the client reads. */
  readonly variables: NodeJS.ProcessEnv;
}

/** Tries the credentials at once, so that a source that fails stops the deploy before the framework can start a login. */
export async function connect(target: Target, env: NodeJS.ProcessEnv): Promise<Connection> {
  const { prefix, region, source, runsProcess } = target;
  const proxy = env.proxy || env.HTTP_PROXY || env.http_proxy || env.HTTPS_PROXY || env.https_proxy; // The framework's order.
  const requestHandler = { socketTimeout: 120_000, httpsAgent: proxy ? new HttpsProxyAgent(proxy) : undefined };
  let wasCodeAsked = false;
  function mfaCodeProvider(device: string): Promise<string> {
    wasCodeAsked = true;
    return askForCode(device);
  }
  const credentials = credentialsOf(source, env, { mfaCodeProvider, clientConfig: { requestHandler } });
  const client = new CloudFormationClient({ region, credentials, requestHandler });
  const found = await client.config.credentials().catch(({ message }: Error) => {
    throw invalid(`nothing was deployed, as there are no credentials: ${message}`);
  });

  // A credential_process may ask for a code at each run, so it runs again only if its keys may need renewing.
  const msLeft = (found.expiration?.getTime() ?? Number.POSITIVE_INFINITY) - Date.now();
  const mayAskAgain = wasCodeAsked || (runsProcess && msLeft > LONGEST_DEPLOY_MS);
  // The framework cannot renew keys that it is handed, so it is sent to their source where that can be done, unless it
  // may then ask for a second code.
  if (!mayAskAgain && source.kind === 'profile')
    return { client, variables: { [`${prefix}_PROFILE`]: source.profile } };
  if (!mayAskAgain && source.kind === 'machine' && prefix !== PREFIX_OF_STAGE_DEFAULT)
    return { client, variables: source.frameworkVariables };
  // A stage's own keys outrank all but its profile.
  const variables = {
    [`${prefix}_PROFILE`]: undefined,
    [`${prefix}_ACCESS_KEY_ID`]: found.accessKeyId,
    [`${prefix}_SECRET_ACCESS_KEY`]: found.secretAccessKey,
    [`${prefix}_SESSION_TOKEN`]: found.sessionToken,
  };
  return { client, variables };
}

function credentialsOf(
  source: Source,
  env: NodeJS.ProcessEnv,
  options: Parameters<typeof fromIni>[0],
): CloudFormationClientConfig['credentials'] {
  // For a profile that fails, the whole chain would go on to the machine's role, which may be in another account.
  if (source.kind === 'profile') return fromIni({ ...options, profile: source.profile });
  if (source.kind === 'machine') return fromNodeProviderChain(options);
  return {
    accessKeyId: env[`${source.prefix}_ACCESS_KEY_ID`] ?? '',
    secretAccessKey: env[`${source.prefix}_SECRET_ACCESS_KEY`] ?? '',
    sessionToken: env[`${source.prefix}_SESSION_TOKEN`],
  };
}

async function askForCode(device: string): Promise<string> {
  process.stderr.write(`MFA code for ${device}: `);
  const lines = createInterface({ input: process.stdin });
  const { value: code = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return code.trim();
}
