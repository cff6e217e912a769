export interface Call {
  name: string;
  input?: object;
}

/** Yields the calls of each turn, is given their results in the same order, and returns its answer. */
export type Plan<Result = unknown> = Generator<Call[], Result, unknown[]>;

/** Whether the request's tool definitions mention this name. */
export type Offers = (name: string) => boolean;

/** How the scripted model does one task. It is given nothing but what the request holds. */
export interface Strategy {
  /** For `regular`. It is run again from its start for each request, so it must be pure. */
  regular?(offers: Offers): Plan;
  /** For the code modes. What the script returns is the answer. */
  script?(offers: Offers): string;
}

/** A turn of one call. */
export function* call<Result>(name: string, input?: object): Plan<Result> {
  const [result] = yield [{ name, input }];
  return result as Result;
}
