import { parseArgs } from 'node:util';
import { loadSharedConfigFiles } from '@smithy/core/config';
import { invalid } from '../support/errors.js';

export interface Target {
  readonly stage: string;
  /** That of `--aws-profile`. */
  readonly profile?: string;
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

  const { stage = 'dev', 'aws-profile': profile } = given;
  const name =
    profile ||
    env[`AWS_${String(stage).toUpperCase()}_PROFILE`] ||
    env.AWS_PROFILE ||
    env.AWS_DEFAULT_PROFILE ||
    'default';
  const { configFile, credentialsFile } = await loadSharedConfigFiles({
    configFilepath: env.AWS_CONFIG_FILE,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE,
  });
  const choices = {
    '--region': given.region,
    AWS_REGION: env.AWS_REGION,
    AWS_DEFAULT_REGION: env.AWS_DEFAULT_REGION,
    [`the profile ${name}`]: credentialsFile[name]?.region ?? configFile[name]?.region,
    // The template is the same in every region.
    'the default': command === 'package' && 'us-east-1',
  };
  const [origin, region] = Object.entries(choices).find(([, value]) => value) ?? [];
  if (origin && region) return { stage, profile, region, origin };
  throw invalid(`no region: give --region, set AWS_REGION, or put a region in the profile ${name}`);
}
