import { fileURLToPath } from "node:url";

const encoding = fileURLToPath(new URL("./encoding.ts", import.meta.url));

/** The tsdown options that `index.ts` needs in order to run in a bare context. Used at build time only. */
export const webBundling = {
  // Under "browser" and "node", @exodus/bytes defers to natives that the guest lacks.
  platform: "neutral" as const,
  deps: { alwaysBundle: [/./], onlyBundle: false as const },
  // whatwg-url loads the multi-byte tables for a feature that the URL class never uses.
  alias: { "@exodus/bytes/encoding.js": encoding },
  inputOptions: {
    resolve: { mainFields: ["module", "main"] },
    // whatwg-url reads these two globals while it loads.
    transform: {
      inject: {
        TextEncoder: [encoding, "TextEncoder"] as [string, string],
        TextDecoder: [encoding, "TextDecoder"] as [string, string],
      },
    },
  },
};
