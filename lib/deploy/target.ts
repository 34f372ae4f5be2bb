import { parseArgs } from 'node:util';
import { parseKnownFiles } from '@smithy/core/config';
import { invalid } from '../support/errors.js';
import { findSource, type Source } from './source.js';

export interface Target {
  readonly stage: string;
  /** The start of the stage's own variables as the framework spells them, such as `AWS_MY-PROD`. */
  readonly prefix: string;
  readonly source: Source;
  /** The source is a profile that gets its keys from a program. */
  readonly runsProcess: boolean;
  /** For the framework. They leave out `--aws-profile`, which would outrank any keys that it is handed. */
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
  const profiles = await parseKnownFiles({
    configFilepath: env.AWS_CONFIG_FILE || undefined,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE || undefined,
  });
  const source = findSource(given['aws-profile'], prefix, env, profiles);
  const runsProcess = source.kind === 'profile' && Boolean(profiles[source.profile]?.credential_process);
  // A profile gives its region even where keys outrank its credentials.
  const name = source.kind === 'profile' ? source.profile : env.AWS_PROFILE || env.AWS_DEFAULT_PROFILE || 'default';
  const choices = {
    '--region': given.region,
    AWS_REGION: env.AWS_REGION,
    AWS_DEFAULT_REGION: env.AWS_DEFAULT_REGION,
    [`the profile ${name}`]: profiles[name]?.region,
    // The template is the same in every region.
    'the default': command === 'package' && 'us-east-1',
  };
  const [origin, region] = Object.entries(choices).find(([, value]) => value) ?? [];
  const others = flags.filter((flag, at) => !flag.startsWith('--aws-profile') && flags[at - 1] !== '--aws-profile');
  if (origin && region) return { stage, prefix, source, runsProcess, flags: others, region, origin };
  throw invalid(`no region: give --region, set AWS_REGION, or put a region in the profile ${name}`);
}
