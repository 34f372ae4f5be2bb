export interface Caller {
  readonly owner: string;
  /** Only the local server without keys sets this. */
  readonly seesAll: boolean;
}

export interface Request {
  readonly method: string;
  readonly path: string;
  readonly query: string;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: Buffer;
  readonly caller?: Caller;
}

export interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Buffer;
}

export interface Route {
  readonly method: string;
  /** In API Gateway's notation: `{name}` is one segment, and `{name+}` is the rest. */
  readonly path: string;
  handle(request: Request, params: Readonly<Record<string, string>>): Reply | Promise<Reply>;
}
