import type {} from "@postern/gateway";
import { definePlugin, type Plugin } from "@postern/kernel";
import { answer } from "./api.ts";
import { serveAsset } from "./assets.ts";
import { openFeed } from "./feeds.ts";
import { requestsOf } from "./requests.ts";

/** The web console: one page on the gateway, for whoever has the console's token. */
export function webConsole(): Plugin {
  return definePlugin({
    id: "console",
    dependsOn: ["gateway"],
    setup(ctx) {
      const gateway = ctx.service("gateway");
      const requests = requestsOf(ctx);
      const unloading = new AbortController();
      ctx.onUnload(() => unloading.abort());
      for (const undo of [
        gateway.route({ path: "/", access: "public", handle: serveAsset }),
        gateway.route({ path: "/console/assets/*", access: "public", handle: serveAsset }),
        gateway.route({ path: "/console/api/*", access: "console", handle: (...http) => answer(requests, ...http) }),
        gateway.socket({
          path: "/console/live",
          open(socket, url) {
            void openFeed(ctx, socket, url.searchParams, unloading.signal);
            return () => {};
          },
        }),
      ]) {
        ctx.onUnload(undo);
      }
    },
  });
}
