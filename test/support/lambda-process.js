import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { ROOT, run } from './processes.js';
import { scratch } from './scratch.js';

/** Runs `npm run package`, and gives the template and the folder that holds the zips. */
export async function packageService(env = {}) {
  const folder = scratch();
  const { code, stdout, stderr } = await run('npm', ['run', 'package', '--', '--package', folder], { cwd: ROOT, env });
  if (code !== 0) throw new Error(stderr);
  return {
    folder,
    stdout,
    template: JSON.parse(readFileSync(join(folder, 'cloudformation-template-update-stack.json'))),
  };
}

export const resourcesOf = (template, type) =>
  Object.entries(template.Resources)
    .filter(([, resource]) => resource.Type === type)
    .map(([id, resource]) => ({ id, ...resource.Properties }));

/** Runs a function out of its zip, away from node_modules, with only the template's variables and `base`. */
export async function startLambda({ folder, template }, name, { refs, base, node = process.execPath }) {
  const { Handler, Environment, Timeout } = resourcesOf(template, 'AWS::Lambda::Function').find(({ FunctionName }) =>
    FunctionName.endsWith(`-${name}`),
  );
  const cwd = scratch(unzipSync(readFileSync(join(folder, `${name}.zip`))));
  writeFileSync(join(cwd, 'runtime.cjs'), readFileSync(`${ROOT}test/support/lambda-runtime.cjs`));
  const variables = Object.entries(Environment.Variables).map(([key, value]) => [
    key,
    value.Ref ? refs[value.Ref] : String(value),
  ]);
  // Lambda may drop a variable that is empty.
  const env = { ...Object.fromEntries(variables.filter(([, value]) => value !== '')), ...base };
  const child = fork('runtime.cjs', [Handler, Timeout], { cwd, env, execPath: node, execArgv: [], silent: true });

  const lambda = { given: Object.keys(Environment.Variables), pid: child.pid, logs: '', stop: () => child.kill() };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (bytes) => {
      lambda.logs += bytes;
    });
  }
  const crashed = once(child, 'close').then(() => Promise.reject(new Error(`${name} ended: ${lambda.logs}`)));
  const next = async () => (await Promise.race([once(child, 'message'), crashed]))[0];
  Object.assign(lambda, await next());
  lambda.invoke = async (event) => {
    child.send(event);
    const { result, read } = await next();
    lambda.read = read;
    return result;
  };
  return lambda;
}
