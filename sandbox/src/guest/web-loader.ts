import type { WEB_GLOBALS } from "./contract.ts";

type Web = Pick<typeof globalThis, (typeof WEB_GLOBALS)[number]>;

let load: () => unknown;
let web: Web | "loading" | undefined;

export function setWebLoader(loader: () => unknown): void {
  load = loader;
}

/** Undefined while they load, so that libraries which look for native ones find none. */
export function webGlobals(): Web | undefined {
  if (web === "loading") return undefined;
  if (web === undefined) {
    web = "loading";
    web = load() as Web;
  }
  return web;
}
