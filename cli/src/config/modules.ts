import { readFileSync } from "node:fs";
import { type LoadHookSync, type ResolveHookSync, registerHooks } from "node:module";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { codeOf } from "@postern/protocol/values";
import { UsageError } from "../exit.ts";
import { readSource } from "./source.ts";

/** `import()` takes no parent, so the request travels to the resolve hook inside a specifier of this scheme. */
const SCHEME = "postern-import:";

/** The URLs of the user's own files, in the order they were loaded. */
const userFiles: string[] = [];
let hooked = false;

/** Imports a config or a plugin as if `parentFile` had. The hooks stay, because a plugin may import more later. */
export async function importUserModule(specifier: string, parentFile: string): Promise<Record<string, unknown>> {
  if (!hooked) registerHooks({ resolve, load });
  hooked = true;
  const request = [isAbsolute(specifier) ? pathToFileURL(specifier).href : specifier, pathToFileURL(parentFile).href];
  try {
    return await import(SCHEME + encodeURIComponent(JSON.stringify(request)));
  } catch (cause) {
    const { explainFailure } = await import("./failure.ts");
    throw new UsageError(`Cannot load ${specifier}: ${explainFailure(cause, userFiles)}`, { cause });
  }
}

const resolve: ResolveHookSync = (specifier, context, next) => {
  if (specifier.startsWith(SCHEME)) {
    const [wanted, parentURL] = JSON.parse(decodeURIComponent(specifier.slice(SCHEME.length)));
    return resolve(wanted, { ...context, parentURL }, next);
  }
  const { parentURL } = context;
  try {
    return next(specifier, context);
  } catch (error) {
    if (!codeOf(error)?.endsWith("MODULE_NOT_FOUND") || parentURL === import.meta.url) throw error;
    // Where Postern is not installed, the running copy answers to its name.
    if (/^postern(\/|$)/.test(specifier)) return { url: import.meta.resolve(specifier), shortCircuit: true };
    if (!specifier.startsWith(".")) throw error;
    // Compilers and bundlers accept "./shop" and "./shop.js" for shop.ts.
    try {
      return next(`${specifier.replace(/\.js$/, "")}.ts`, context);
    } catch {
      throw error;
    }
  }
};

/** The user's files are ES modules if they are written as such, whatever the nearest package.json says. */
const load: LoadHookSync = (url, context, next) => {
  if (!url.startsWith("file:") || url.includes("/node_modules/") || isPostern(url)) return next(url, context);
  userFiles.push(url);
  let { format } = context;
  if (url.endsWith(".ts")) format = "module-typescript";
  if (url.endsWith(".js") && !parsesAsCommonJs(url)) format = "module";
  const loaded = next(url, { ...context, format });
  const isUtf16 = getBOMEncoding(readFileSync(new URL(url)))?.startsWith("utf-16");
  return isUtf16 ? { ...loaded, source: readSource(new URL(url)) } : loaded;
};

function isPostern(url: string): boolean {
  return url.startsWith(new URL(".", import.meta.url).href);
}

function parsesAsCommonJs(url: string): boolean {
  try {
    compileFunction(readSource(new URL(url)), ["exports", "require", "module", "__filename", "__dirname"]);
    return true;
  } catch {
    return false;
  }
}
