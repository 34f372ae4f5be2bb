import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { ROOT } from './processes.js';

const { functions, resources } = parse(readFileSync(`${ROOT}serverless.yml`, 'utf8'), { merge: true });

export const nameOfCall = ({ action, resource }) => `${action} ${resource}`;

/** Each `action resource` that a function's role lists, with the resource named as the proxy names it. */
export function grantedTo(name) {
  const nameOf = (resource) => resource['Fn::GetAtt']?.[0] ?? resource['Fn::Sub'].replace(/^\$\{(\w+)\.Arn\}/, '$1');
  return resources.Resources[functions[name].role].Properties.Policies.flatMap(
    ({ PolicyDocument }) => PolicyDocument.Statement,
  ).flatMap(({ Action, Resource }) =>
    Action.flatMap((action) => [Resource].flat().map((resource) => `${action} ${nameOf(resource)}`)),
  );
}

export function callsOutsideRole(name, calls) {
  const allowed = grantedTo(name);
  return [...new Set(calls.map(nameOfCall))].filter((call) => !allowed.includes(call));
}
