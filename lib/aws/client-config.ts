/** Where a client connects. On AWS it is empty, and the SDK finds everything in the environment. */
export interface Connection {
  readonly endpoint?: string;
}

/** The SDK has no timeout of its own. `socketTimeout` also ends a body that stalls half-way. */
export const requestHandler = {
  connectionTimeout: 3000,
  socketTimeout: 20_000,
  requestTimeout: 25_000,
  throwOnRequestTimeout: true,
};
