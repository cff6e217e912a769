// The gateway's own routes.
import type { ServerResponse } from "node:http";
import type { PluginContext } from "@postern/kernel";
import { download, FILES_PATH } from "./downloads.ts";
import { Refusal } from "./refusal.ts";
import type { HttpRoute, Server } from "./server.ts";
import { CLOSE } from "./socket.ts";

const SOCKET_PATH = "/ws";

export function addEndpoints(ctx: PluginContext, server: Server): void {
  const chat = ctx.service("chat");
  const get = (path: string, access: HttpRoute["access"], handle: HttpRoute["handle"]): void =>
    void server.routes.add({
      path,
      access,
      handle(request, ...rest) {
        if (request.method !== "GET" && request.method !== "HEAD") throw new Refusal(405, "Use GET.");
        return handle(request, ...rest);
      },
    });
  const report = (response: ServerResponse, status: string): void =>
    void response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ status }));

  get("/healthz", "public", (_request, response) => report(response, "ok"));
  get("/readyz", "public", async (_request, response) => {
    if (!server.ready) throw new Refusal(503, "The server is starting or stopping.");
    await ctx.storage.get("token/default").catch(() => {
      throw new Refusal(503, "The store does not answer.");
    });
    report(response, "ready");
  });
  get(`${FILES_PATH}*`, "surface", (request, response, url, surface) =>
    download(chat, surface, { request, response, url }),
  );
  // The standard WebSocket class hides why it was refused, and this says why.
  get(SOCKET_PATH, "surface", (_request, _response, _url, surface) => {
    server.assertRoom(surface);
    throw new Refusal(426, "Open this as a WebSocket.");
  });

  server.upgrades.add({
    path: SOCKET_PATH,
    access: "surface",
    open(socket, _url, surface) {
      const connection = chat.connect(surface, (frame) => {
        socket.post(frame);
        if (frame.type === "disconnect") socket.close(CLOSE.goingAway, frame.reason);
      });
      socket.closed.addEventListener("abort", () => connection.close());
      return (frame) => connection.receive(frame);
    },
  });
}
