import { parseArgs } from 'node:util';
import { loadSharedConfigFiles } from '@smithy/core/config';

export interface Target {
  readonly region: string;
  /** Where the region came from, in words. */
  readonly origin: string;
  /** The flags that make the framework find this stack again. */
  readonly flags: readonly string[];
}

/** The stack that the framework's flags name. The region is found as the AWS CLI would, which the framework does not do. */
export async function findTarget(args: string[], env: NodeJS.ProcessEnv): Promise<Target> {
  const options = {
    region: { type: 'string', short: 'r' },
    stage: { type: 'string', short: 's' },
    'aws-profile': { type: 'string' },
  } as const;
  const { values } = parseArgs({ args, options, strict: false });
  const profile = String(values['aws-profile'] || env.AWS_PROFILE || 'default');
  const { configFile, credentialsFile } = await loadSharedConfigFiles({
    configFilepath: env.AWS_CONFIG_FILE,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE,
  });
  const choices = {
    '--region': values.region,
    AWS_REGION: env.AWS_REGION,
    AWS_DEFAULT_REGION: env.AWS_DEFAULT_REGION,
    [`the profile ${profile}`]: credentialsFile[profile]?.region ?? configFile[profile]?.region,
  };
  const [origin, region] = Object.entries(choices).find(([, value]) => value) ?? ['the default', 'us-east-1'];
  const flags = Object.keys(options).flatMap((name) => (values[name] ? [`--${name}`, String(values[name])] : []));
  return { region: String(region), origin, flags };
}
