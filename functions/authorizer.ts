import type { APIGatewayRequestAuthorizerEventV2 } from 'aws-lambda';
import { ownerOf } from '../lib/http/keys.js';
import { optionalSetting } from '../lib/lambda/setting.js';

const digests = optionalSetting('KMOVES_KEY_DIGESTS');

/** The gateway reuses a decision for every route, so it must depend on the key alone. */
export async function handler(
  event: APIGatewayRequestAuthorizerEventV2,
): Promise<{ isAuthorized: boolean; context?: { owner: string } }> {
  const owner = ownerOf(event.headers?.authorization, digests);
  return owner === undefined ? { isAuthorized: false } : { isAuthorized: true, context: { owner } };
}
