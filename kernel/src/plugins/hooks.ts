import { PosternError } from "@postern/protocol";
import type { Logger } from "pino";
import type { Awaitable, Hooks } from "./types.ts";

type Lists = { [Name in keyof Hooks]: readonly { plugin: string; run: Hooks[Name] }[] };
type Observer = "afterExecution" | "afterCall";

export class HookRegistry {
  /** A list is replaced and never changed, so that one being walked stays whole. */
  readonly lists: Lists = {
    beforeExecution: [],
    attend: [],
    amendResult: [],
    afterExecution: [],
    prepareCaller: [],
    toolVisible: [],
    transformInput: [],
    gate: [],
    answer: [],
    afterCall: [],
    recover: [],
    drain: [],
  };
  readonly #logger: () => Logger;

  constructor(logger: () => Logger) {
    this.#logger = logger;
  }

  add<Name extends keyof Hooks>(plugin: string, name: Name, run: Hooks[Name]): () => void {
    if (!Object.hasOwn(this.lists, name) || typeof run !== "function") {
      const names = Object.keys(this.lists).join(", ");
      throw new PosternError(
        "invalid_plugin",
        `Plugin "${plugin}": a hook is a function and one of ${names}; not "${name}".`,
      );
    }
    const lists = this.lists as Record<Name, readonly object[]>;
    const hook = { plugin, run };
    lists[name] = [...lists[name], hook];
    return () => {
      lists[name] = lists[name].filter((other) => other !== hook);
    };
  }

  /** `args` is called for each observer, so that none can change what another, or the caller, sees. */
  observe<Name extends Observer>(name: Name, args: () => Parameters<Hooks[Name]>): void {
    for (const { plugin, run } of this.lists[name]) {
      Promise.try(() => (run as (...args: unknown[]) => unknown)(...args())).catch((err: unknown) =>
        this.report(plugin, name, err),
      );
    }
  }

  report(plugin: string, hook: string, err: unknown): void {
    this.#logger().error({ plugin, hook, err }, "A hook failed.");
  }
}

/** Gives a plugin's answer an end. One that is not a promise costs no timer. */
export function inTime<T>(answer: Awaitable<T>, timeoutMs: number): Awaitable<T> {
  if (typeof (answer as Promise<T> | undefined)?.then !== "function") return answer;
  return new Promise<T>((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer within ${timeoutMs} ms (hookTimeoutMs)`)), timeoutMs);
    Promise.resolve(answer)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
