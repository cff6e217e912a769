import type * as WhatwgUrl from "whatwg-url";

type UrlParser = Omit<typeof WhatwgUrl, "URL" | "URLSearchParams">;

/**
 * whatwg-url's parser without its Web IDL classes, which need `SharedArrayBuffer` to load.
 * The bundler turns `require` into a cached lazy call, so a script that parses no URL does not run it.
 */
export function parser(): UrlParser {
  return require("whatwg-url/lib/url-state-machine.js");
}
