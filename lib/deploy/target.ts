import { parseArgs } from 'node:util';
import type { CloudFormationClientConfig } from '@aws-sdk/client-cloudformation';
import { loadSharedConfigFiles } from '@smithy/core/config';
import { invalid } from '../support/errors.js';

export interface Target {
  readonly stage: string;
  /** The start of the stage's own variables, such as `AWS_PROD`. */
  readonly prefix: string;
  /** The profile that gives the credentials, if one is named and no keys outrank it. */
  readonly profile?: string;
  /** For the framework. They leave out `--aws-profile`, which would make it look for credentials again. */
  readonly flags: readonly string[];
  readonly region: string;
  /** Where the region came from, in words. */
  readonly origin: string;
}

const FLAGS = {
  region: { type: 'string', short: 'r' },
  stage: { type: 'string', short: 's' },
  'aws-profile': { type: 'string' },
  package: { type: 'string', short: 'p' },
} as const;

/** The stack that the framework's flags name. The region is found as the AWS CLI would, which the framework does not do. */
export async function findTarget(command: string, flags: string[], env: NodeJS.ProcessEnv): Promise<Target> {
  const swallowed = Object.keys(FLAGS).find(
    (name) => env[`npm_config_${name.replace('-', '_')}`] && name !== 'package',
  );
  if (swallowed) throw invalid(`npm took --${swallowed} for itself; write npm run ${command} -- --${swallowed} …`);
  // The framework also takes -s=prod.
  const args = flags.map((flag) => flag.replace(/^(-\w)=/, '$1'));
  const given = parseArgs({ args, options: FLAGS, strict: false }).values as Record<string, string | undefined>;
  if (command === 'deploy' && given.package) {
    throw invalid("deploy takes no --package: a package's settings are fixed, and would replace the stack's");
  }

  const { stage = 'dev' } = given;
  const prefix = `AWS_${String(stage).toUpperCase()}`;
  const { configFile, credentialsFile } = await loadSharedConfigFiles({
    configFilepath: env.AWS_CONFIG_FILE,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE,
  });
  // The framework's order: the flag, the stage's profile and keys, AWS_PROFILE, the usual keys, and AWS_DEFAULT_PROFILE.
  const ofStage = given['aws-profile'] || env[`${prefix}_PROFILE`];
  const name = ofStage || env.AWS_PROFILE || env.AWS_DEFAULT_PROFILE || 'default';
  const isDefaultUsed = name !== 'default' && !keysIn(env, 'AWS') && (name in configFile || name in credentialsFile);
  const profile = ofStage || (!keysIn(env, prefix) && (env.AWS_PROFILE || isDefaultUsed)) ? name : undefined;
  const choices = {
    '--region': given.region,
    AWS_REGION: env.AWS_REGION,
    AWS_DEFAULT_REGION: env.AWS_DEFAULT_REGION,
    [`the profile ${name}`]: credentialsFile[name]?.region ?? configFile[name]?.region,
    // The template is the same in every region.
    'the default': command === 'package' && 'us-east-1',
  };
  const [origin, region] = Object.entries(choices).find(([, value]) => value) ?? [];
  const others = flags.filter((flag, at) => !flag.startsWith('--aws-profile') && flags[at - 1] !== '--aws-profile');
  if (origin && region) return { stage, prefix, profile, flags: others, region, origin };
  throw invalid(`no region: give --region, set AWS_REGION, or put a region in the profile ${name}`);
}

export function keysIn(env: NodeJS.ProcessEnv, prefix: string): CloudFormationClientConfig['credentials'] {
  const [accessKeyId, secretAccessKey] = [env[`${prefix}_ACCESS_KEY_ID`], env[`${prefix}_SECRET_ACCESS_KEY`]];
  if (!accessKeyId || !secretAccessKey) return undefined;
  return { accessKeyId, secretAccessKey, sessionToken: env[`${prefix}_SESSION_TOKEN`] };
}
