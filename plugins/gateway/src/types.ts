import type { IncomingMessage, ServerResponse } from "node:http";
import type { Plugin } from "@postern/kernel";

export interface GatewayOptions {
  /** "127.0.0.1" when left out. */
  host?: string | undefined;
  /** 0 takes a free one. When left out: 7678, or a free one if that is taken. */
  port?: number | undefined;
  /** Host names by which it may be reached, besides loopback's and `host`. */
  allowedHosts?: readonly string[] | undefined;
  /** Origins of pages that may call it, such as "https://chat.example.com", besides its own. */
  allowedOrigins?: readonly string[] | undefined;
  /** By surface id, "console" too. One that is left out is generated at first start, and kept in the store. */
  tokens?: Record<string, string> | undefined;
  /** Replaces the generated tokens at this start. */
  newTokens?: boolean | undefined;
  maxFrameBytes?: number | undefined;
  /** For each connection, which may also send this many at once. */
  maxFramesPerSecond?: number | undefined;
  /** For each token. */
  maxConnections?: number | undefined;
  /** A connection with more than this waiting to be sent is not read, and after `maxLagMs` of that is dropped. */
  maxBufferedBytes?: number | undefined;
  maxLagMs?: number | undefined;
  /** A connection that answers no ping for this long is dropped. */
  pingMs?: number | undefined;
}

export interface Route {
  /** Matched whole, or as a prefix if it ends in `*`. The longest match wins. */
  path: string;
  /** "console" demands the console's token, as `Authorization: Bearer`. "public" is for assets that hold no data. */
  access: "console" | "public";
  /** For every method. If it throws, the answer is 500. */
  handle(request: IncomingMessage, response: ServerResponse, url: URL): unknown;
}

/** A WebSocket of JSON frames, under the gateway's limits. */
export interface Socket {
  /** Never waits or rejects. It resolves once the frame has left or the socket has closed, for a sender that paces itself. */
  send(frame: unknown): Promise<void>;
  /** After what has been sent. */
  close(code?: number, reason?: string): void;
  /** Aborts when the socket has closed. */
  readonly closed: AbortSignal;
}

export interface SocketRoute {
  path: string;
  /** Called for a holder of the console's token. It returns what takes each frame, parsed but not checked. */
  open(socket: Socket, url: URL): (frame: unknown) => unknown;
}

/** Every route is behind the checks of Host and Origin. In a kernel with `resume: false` nothing listens. */
export interface GatewayService {
  /** Such as "http://127.0.0.1:7678". Throws `closed` if it is not listening. */
  readonly url: string;
  /** By surface id, "default" and "console" among them. */
  readonly tokens: Readonly<Record<string, string>>;
  /** Both return the undo. */
  route(route: Route): () => void;
  socket(route: SocketRoute): () => void;
}

/** Once a kernel has loaded the plugin, it has the service's `url` and `tokens`. */
export interface GatewayPlugin extends Plugin, Pick<GatewayService, "url" | "tokens"> {
  readonly options: GatewayOptions;
}

declare module "@postern/kernel" {
  interface Services {
    gateway: GatewayService;
  }
}
