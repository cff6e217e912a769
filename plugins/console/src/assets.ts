import { readFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";

/** The build puts the page beside the bundle that holds this file. */
const FOLDER = new URL(import.meta.url.endsWith(".ts") ? "../../../dist/page/" : "page/", import.meta.url);

const ASSETS = new Map([
  ["/", { file: "index.html", type: "text/html; charset=utf-8" }],
  ["/console/assets/page.js", { file: "page.js", type: "text/javascript; charset=utf-8" }],
  ["/console/assets/page.css", { file: "page.css", type: "text/css; charset=utf-8" }],
  ["/console/assets/icon.svg", { file: "icon.svg", type: "image/svg+xml" }],
]);

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The browser then refuses to parse any string as HTML.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

export async function serveAsset(request: IncomingMessage, response: ServerResponse, url: URL): Promise<unknown> {
  const asset = ASSETS.get(url.pathname);
  if (asset === undefined) return response.writeHead(404).end();
  if (request.method !== "GET" && request.method !== "HEAD") {
    return response.writeHead(405, { allow: "GET, HEAD" }).end();
  }
  const content = await readFile(new URL(asset.file, FOLDER));
  return response
    .writeHead(200, {
      "content-type": asset.type,
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
      "cross-origin-opener-policy": "same-origin",
      "referrer-policy": "no-referrer",
      "cache-control": "no-cache",
    })
    .end(content);
}
