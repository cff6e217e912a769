// HTTP and WebSocket on one port. Every request passes Host and Origin, then its route's token, before anything is read.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type PluginContext, PosternError } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { SOCKET_PROTOCOL } from "@postern/protocol/chat";
import { WebSocketServer } from "ws";
import type { Settings } from "./options.ts";
import { checkSource } from "./origins.ts";
import { Refusal } from "./refusal.ts";
import { Routes } from "./routes.ts";
import { CLOSE, FrameSocket } from "./socket.ts";
import type { Keyring } from "./tokens.ts";

const DEFAULT_PORT = 7678;
/** How long a peer has to answer the close of its socket. */
const CLOSE_TIMEOUT_MS = 1000;
/** Connections that wait to be accepted. A surface may open one for each of its chats at once. */
const BACKLOG = 4096;

type Access = "public" | "surface" | "console";

export interface HttpRoute {
  path: string;
  access: Access;
  /** `holder` is the token's surface, and empty on a public route. */
  handle(request: IncomingMessage, response: ServerResponse, url: URL, holder: string): unknown;
}

export interface UpgradeRoute {
  path: string;
  access: Exclude<Access, "public">;
  open(socket: FrameSocket, url: URL, holder: string): (frame: unknown) => unknown;
}

export class Server {
  readonly routes = new Routes<HttpRoute>();
  readonly upgrades = new Routes<UpgradeRoute>();
  /** Sockets are opened only while this is true. */
  ready = false;
  url: string | undefined;
  readonly #ctx: PluginContext;
  readonly #settings: Settings;
  readonly #keyring: Keyring;
  readonly #http = createServer();
  readonly #ws: WebSocketServer;
  readonly #byHolder = new Map<string, Set<FrameSocket>>();
  #pinger: NodeJS.Timeout | undefined;

  constructor(ctx: PluginContext, settings: Settings, keyring: Keyring) {
    this.#ctx = ctx;
    this.#settings = settings;
    this.#keyring = keyring;
    this.#ws = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      maxPayload: settings.maxFrameBytes,
      // The library would choose the first on offer, which may be the token.
      handleProtocols: (offered) => offered.has(SOCKET_PROTOCOL) && SOCKET_PROTOCOL,
    });
    this.#http.on("request", (request, response) => void this.#serve(request, response));
    this.#http.on("upgrade", (request, socket, head) => this.#upgrade(request, socket, head));
  }

  async listen(): Promise<void> {
    const { host, port, pingMs } = this.#settings;
    const bind = (port: number): Promise<unknown> => once(this.#http.listen(port, host, BACKLOG), "listening");
    await bind(port ?? DEFAULT_PORT)
      .catch((error: NodeJS.ErrnoException) =>
        port === undefined && error.code === "EADDRINUSE" ? bind(0) : Promise.reject(error),
      )
      .catch((cause: unknown) => {
        const message = `The gateway cannot listen: ${messageOf(cause)}. Choose another port or address.`;
        throw new PosternError("invalid_config", message, { cause });
      });
    this.#http.on("error", (err) => this.#ctx.log.error({ err }, "The gateway could not accept a connection."));
    this.#pinger = setInterval(() => {
      for (const socket of this.#sockets()) socket.ping();
    }, pingMs);
    const name = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
    this.url = `http://${isIPv6(name) ? `[${name}]` : name}:${(this.#http.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    this.ready = false;
    this.url = undefined;
    clearInterval(this.#pinger);
    const closed = once(this.#http.close(), "close");
    for (const socket of this.#sockets()) socket.close(CLOSE.goingAway, "The server is stopping.");
    await Promise.race([closed, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    for (const socket of this.#sockets()) socket.terminate();
    this.#http.closeAllConnections();
    await closed;
  }

  /** Throws why this holder can open no socket now. */
  assertRoom(holder: string): void {
    const { maxConnections } = this.#settings;
    if (!this.ready) throw new Refusal(503, "The server is starting or stopping.");
    if ((this.#byHolder.get(holder)?.size ?? 0) >= maxConnections) {
      throw new Refusal(429, `This token has ${maxConnections} connections open (maxConnections).`);
    }
  }

  #sockets(): FrameSocket[] {
    return [...this.#byHolder.values()].flatMap((sockets) => [...sockets]);
  }

  #admit<Route extends { path: string; access: Access }>(
    request: IncomingMessage,
    routes: Routes<Route>,
  ): { route: Route; url: URL; holder: string } {
    const url = checkSource(request, this.#settings);
    const route = routes.find(url.pathname);
    if (route === undefined) throw new Refusal(404, "There is nothing at this path. The chat's socket is at /ws.");
    return { route, url, holder: route.access === "public" ? "" : this.#keyring.holder(request, route.access) };
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    try {
      const { route, url, holder } = this.#admit(request, this.routes);
      await route.handle(request, response, url, holder);
    } catch (error) {
      if (response.headersSent) response.destroy();
      else this.#refusalFor(error).respond(response);
    }
  }

  #upgrade(request: IncomingMessage, raw: Duplex, head: Buffer): void {
    raw.on("error", () => raw.destroy());
    try {
      const { route, url, holder } = this.#admit(request, this.upgrades);
      this.assertRoom(holder);
      this.#ws.handleUpgrade(request, raw, head, (ws) => {
        const socket = new FrameSocket(ws, raw, this.#settings);
        const held = this.#byHolder.getOrInsert(holder, new Set()).add(socket);
        ws.on("close", () => held.delete(socket));
        const take = route.open(socket, url, holder);
        socket.read((frame) => void Promise.try(take, frame).catch((error: unknown) => this.#refusalFor(error)));
      });
    } catch (error) {
      this.#refusalFor(error).hangUp(raw);
    }
  }

  #refusalFor(err: unknown): Refusal {
    if (err instanceof Refusal) return err;
    this.#ctx.log.error({ err }, "A route of the gateway failed.");
    return new Refusal(500, "The server failed. Its log has the cause.");
  }
}
