import { createInterface } from 'node:readline';
import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { fromIni, fromNodeProviderChain } from '@aws-sdk/credential-providers';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { invalid } from '../support/errors.js';
import { keysIn, type Target } from './target.js';

/** Finds the credentials once, so that the settings come from the account that is deployed to. */
export async function connect({ prefix, region, profile }: Target, env: NodeJS.ProcessEnv) {
  const proxy = env.proxy || env.HTTP_PROXY || env.http_proxy || env.HTTPS_PROXY || env.https_proxy; // The framework's order.
  const requestHandler = { socketTimeout: 120_000, httpsAgent: proxy ? new HttpsProxyAgent(proxy) : undefined };
  const options = { profile, mfaCodeProvider: askForCode, clientConfig: { requestHandler } };
  // For a profile that fails, the whole chain would go on to the machine's own role, which may be in another account.
  const credentials = profile ? fromIni(options) : (keysIn(env, prefix) ?? fromNodeProviderChain(options));
  const client = new CloudFormationClient({ region, credentials, requestHandler });
  const found = await client.config.credentials().catch(({ message }: Error) => {
    throw invalid(`nothing was deployed, as there are no credentials: ${message}`);
  });
  // These make the framework use the same credentials: a stage's own keys outrank all but its profile.
  const variables = {
    [`${prefix}_PROFILE`]: undefined,
    [`${prefix}_ACCESS_KEY_ID`]: found.accessKeyId,
    [`${prefix}_SECRET_ACCESS_KEY`]: found.secretAccessKey,
    [`${prefix}_SESSION_TOKEN`]: found.sessionToken,
  };
  return { client, variables };
}

async function askForCode(device: string): Promise<string> {
  process.stderr.write(`MFA code for ${device}: `);
  const lines = createInterface({ input: process.stdin });
  const { value: code = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return code.trim();
}
