import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { parseKnownFiles } from '@smithy/core/config';

/** Where the credentials come from, which decides the account. `origin` says it in words. */
export type Source = { readonly origin: string } & (
  | { readonly kind: 'profile'; readonly profile: string }
  | { readonly kind: 'keys'; readonly prefix: string }
  | { readonly kind: 'machine'; readonly frameworkVariables: Record<string, string> }
);

type Profiles = Awaited<ReturnType<typeof parseKnownFiles>>;

/** In the stage `default`, the framework takes AWS_DEFAULT_PROFILE for the stage's own profile, which must exist. */
export const PREFIX_OF_STAGE_DEFAULT = 'AWS_DEFAULT';

/** A profile with none of these settings holds only preferences, such as a region, and names no account. */
const CREDENTIAL_SETTINGS = [
  'aws_access_key_id',
  'aws_secret_access_key',
  'credential_process',
  'login_session',
  'role_arn',
  'source_profile',
  'sso_account_id',
  'sso_role_name',
  'sso_session',
  'sso_start_url',
  'web_identity_token_file',
];

/** The first source that is set up, in the framework's order. One that then fails never gives way to the next. */
export function findSource(
  flag: string | undefined,
  stagePrefix: string,
  env: NodeJS.ProcessEnv,
  profiles: Profiles,
): Source {
  const defaultProfile = env.AWS_DEFAULT_PROFILE;
  const hasKeys = (prefix: string) => env[`${prefix}_ACCESS_KEY_ID`] && env[`${prefix}_SECRET_ACCESS_KEY`];

  if (flag) return profileSource(flag, 'from --aws-profile');
  // A shell cannot export a name with a hyphen, which is the only spelling that the framework reads.
  for (const prefix of [stagePrefix, stagePrefix.replaceAll('-', '_')]) {
    const stageProfile = env[`${prefix}_PROFILE`];
    if (stageProfile) return profileSource(stageProfile, `from ${prefix}_PROFILE`);
    if (hasKeys(prefix)) return keysSource(prefix);
  }
  if (env.AWS_PROFILE) return profileSource(env.AWS_PROFILE, 'from AWS_PROFILE');
  if (hasKeys('AWS')) return keysSource('AWS');
  if (defaultProfile && defaultProfile !== 'default' && profiles[defaultProfile]) {
    return profileSource(defaultProfile, 'from AWS_DEFAULT_PROFILE');
  }
  if (CREDENTIAL_SETTINGS.some((setting) => profiles.default?.[setting])) {
    return profileSource('default', 'as no other is chosen');
  }
  return {
    kind: 'machine',
    frameworkVariables: variablesPastDefaultProfile(stagePrefix, env),
    origin: "this machine's role, as no profile or keys are set up",
  };
}

function profileSource(profile: string, reason: string): Source {
  return { kind: 'profile', profile, origin: `the profile ${profile}, ${reason}` };
}

function keysSource(prefix: string): Source {
  return { kind: 'keys', prefix, origin: `the keys in ${prefix}_ACCESS_KEY_ID and ${prefix}_SECRET_ACCESS_KEY` };
}

/**
 * The framework stops at a [default] section that has no credentials, even an empty one. It goes on to the machine's role
 * if AWS_DEFAULT_PROFILE names no profile, but then it warns, so the variable is set only where there may be such a section.
 */
function variablesPastDefaultProfile(stagePrefix: string, env: NodeJS.ProcessEnv): Record<string, string> {
  if (stagePrefix === PREFIX_OF_STAGE_DEFAULT) return {};
  const mayHaveProfiles = env.AWS_CONFIG_FILE || env.AWS_SHARED_CREDENTIALS_FILE || existsSync(join(homedir(), '.aws'));
  return mayHaveProfiles ? { AWS_DEFAULT_PROFILE: 'kmoves-uses-no-profile' } : {};
}
