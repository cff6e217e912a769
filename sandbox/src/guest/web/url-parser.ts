import type * as WhatwgUrl from "whatwg-url";

type UrlParser = Omit<typeof WhatwgUrl, "URL" | "URLSearchParams">;

/**
 * whatwg-url's parser without its Web IDL classes, which need `SharedArrayBuffer` to load.
 * The bundler turns `require` into a cached lazy call, so only scripts that parse a URL build the IDNA tables.
 */
export function parser(): UrlParser {
  return require("whatwg-url/lib/url-state-machine.js");
}
