/** An environment variable that serverless.yml gives the function. Lambda may drop an empty one, which so needs a default. */
export function setting(name: string, ifDropped?: string): string {
  const value = process.env[name] ?? ifDropped;
  if (value === undefined) throw new Error(`the function was not given the environment variable ${name}`);
  return value;
}
