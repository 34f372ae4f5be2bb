/** An environment variable that serverless.yml gives the function. */
export function setting(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`the function was not given the environment variable ${name}`);
  return value;
}

/** A setting that may be empty. Lambda may drop an empty variable, so a missing one is no error. */
export function optionalSetting(name: string): string {
  return process.env[name] ?? '';
}
