/** An environment variable that serverless.yml gives the function. */
export function setting(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`the function was not given the environment variable ${name}`);
  return value;
}

/** A setting that may be empty, which Lambda may then drop. */
export function optionalSetting(name: string): string {
  return process.env[name] ?? '';
}
