import { PosternError } from "@postern/kernel";
import { addEndpoints } from "./endpoints.ts";
import { readOptions } from "./options.ts";
import { Server } from "./server.ts";
import { Keyring, loadTokens } from "./tokens.ts";
import type { GatewayOptions, GatewayPlugin, GatewayService } from "./types.ts";

export type * from "./types.ts";

/** Serves the chat over WebSocket. It provides the service "gateway", on which other plugins mount their routes. */
export function gateway(options: GatewayOptions = {}): GatewayPlugin {
  const settings = readOptions(options);
  /** That of the latest kernel to load the plugin. */
  let latest: GatewayService | undefined;
  const notListening = (): never => {
    throw new PosternError(
      "closed",
      "The gateway is not listening. It does so in an open kernel, unless `resume` is false.",
    );
  };
  return {
    id: "gateway",
    dependsOn: ["chat"],
    options,
    get url() {
      return (latest ?? notListening()).url;
    },
    get tokens() {
      return (latest ?? notListening()).tokens;
    },
    async setup(ctx) {
      const { resumes } = ctx;
      const tokens = await loadTokens(ctx, ctx.service("chat").surfaces, {
        ...settings,
        newTokens: settings.newTokens && resumes,
      });
      ctx.conceal(Object.values(tokens));
      const server = new Server(ctx, settings, new Keyring(tokens));
      addEndpoints(ctx, server);
      latest = {
        get url() {
          return server.url ?? notListening();
        },
        tokens: Object.freeze(tokens),
        route: ({ path, access, handle }) =>
          server.routes.add({
            path,
            access: access === "public" ? "public" : "console",
            handle: (request, response, url) => handle(request, response, url),
          }),
        socket: ({ path, open }) =>
          server.upgrades.add({ path, access: "console", open: (socket, url) => open(socket, url) }),
      };
      ctx.provide("gateway", latest);
      if (!resumes) return;
      await server.listen();
      ctx.onUnload(() => server.close());
      ctx.hook("recover", () => {
        server.ready = true;
      });
      ctx.hook("drain", () => {
        server.ready = false;
      });
    },
  };
}
