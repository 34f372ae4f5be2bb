import { match } from 'path-to-regexp';

export type PathMatcher = (path: string) => Record<string, string> | undefined;

/** Matches a path in API Gateway's notation, and gives its parameters undecoded. */
export function pathMatcher(template: string): PathMatcher {
  const pattern = template.replace(/\{(\w+)\+\}/g, '*$1').replace(/\{(\w+)\}/g, ':$1');
  const matches = match<Record<string, string>>(pattern, { decode: false, sensitive: true, trailing: false });
  return (path) => {
    const found = matches(path);
    return found ? found.params : undefined;
  };
}
