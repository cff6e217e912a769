// Used at build time only.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build, type InlineConfig } from "tsdown";
import { WEB_PART_MARK, WEB_PARTS } from "../contract.ts";

const local = (name: string): string => fileURLToPath(new URL(`./${name}.ts`, import.meta.url));
const encoding = local("encoding");
const tr46 = createRequire(createRequire(import.meta.url).resolve("whatwg-url")).resolve("tr46");
const resolve = { mainFields: ["module", "main"] };

/** What a part needs in order to run in a bare context. */
const options: InlineConfig = {
  format: "iife",
  globalName: "web",
  minify: true,
  write: false,
  // Under "browser" and "node", @exodus/bytes defers to natives that the guest lacks.
  platform: "neutral",
  deps: { alwaysBundle: [/./], onlyBundle: false },
  inputOptions: { resolve },
};

const special: Record<string, InlineConfig> = {
  urls: {
    // whatwg-url loads the multi-byte tables for a feature that the URL class never uses.
    alias: { "@exodus/bytes/encoding.js": encoding, tr46: local("domains") },
    // It reads these two globals while it loads.
    inputOptions: {
      resolve,
      transform: { inject: { TextEncoder: [encoding, "TextEncoder"], TextDecoder: [encoding, "TextDecoder"] } },
    },
  },
  idna: { entry: tr46 },
};

/** The text that `web-loader.ts` reads. */
export async function bundleWeb(common: InlineConfig): Promise<string> {
  const parts: string[] = [];
  for (const name of Object.keys(WEB_PARTS)) {
    const { bundles } = await build({ ...common, ...options, entry: local(name), ...special[name] });
    const code = bundles[0]?.chunks.find((output) => output.type === "chunk")?.code;
    if (code === undefined || code.includes(WEB_PART_MARK)) throw new Error(`The part ${name} cannot be used.`);
    parts.push(`(function (loadPart) {${code}\nreturn web })`);
  }
  return parts.join(WEB_PART_MARK);
}
