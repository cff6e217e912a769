import {
  Client,
  ProtocolError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { MAX_TIMER_MS } from "@postern/protocol";
import type { Address } from "../config/resolve.ts";
import { within } from "./deadline.ts";
import { explain, statusOf } from "./failures.ts";
import { ServerProcess } from "./process.ts";
import type { ServerLog } from "./server-log.ts";
import { tap } from "./wire.ts";

/** A request ends by its signal, and not by the SDK's own 60 seconds. */
export const NO_TIMEOUT = MAX_TIMER_MS;
const GOODBYE_MS = 1000;

interface Way {
  readonly mode: "legacy" | "auto";
  readonly sse?: boolean;
}

export interface SessionEvents {
  toolsChanged(): void;
  /** The server ended the connection, or the stream on which it announces changes. */
  lost(session: Session): void;
}

/** One connection to a server, from its handshake to its end. */
export class Session {
  readonly client: Client;
  readonly #transport: Transport;
  #requests = 0;
  #retired = false;
  #closing: Promise<void> | undefined;

  /**
   * Over HTTP the 2026 protocol is offered first. Over stdio the 2025 handshake is: older servers crash or hang on
   * any other first message, which the SDK guards against only by starting every server twice.
   */
  static async open(address: Address, log: ServerLog, events: SessionEvents, signal: AbortSignal): Promise<Session> {
    const attempt = async (way: Way): Promise<Session> => {
      signal.throwIfAborted();
      const session = new Session(transportTo(address, way, log), way, events);
      await session.#connect(log, events, signal);
      return session;
    };
    const { kind } = address;
    try {
      return await attempt({ mode: kind === "stdio" || kind === "sse" ? "legacy" : "auto", sse: kind === "sse" });
    } catch (error) {
      const status = statusOf(error) ?? 0;
      if (kind === "stdio" && error instanceof ProtocolError) return attempt({ mode: "auto" });
      if (status >= 500) return attempt({ mode: "legacy" });
      if (kind !== "either" || ![400, 404, 405].includes(status)) throw error;
      return attempt({ mode: "legacy", sse: true }).catch(() => Promise.reject(error));
    }
  }

  private constructor(transport: Transport, { mode }: Way, events: SessionEvents) {
    // The SDK closes without waiting when a handshake fails. A second close must wait for that one.
    const close = transport.close.bind(transport);
    let closed: Promise<void> | undefined;
    transport.close = () => (closed ??= Promise.resolve().then(close));
    this.#transport = transport;
    this.client = new Client(
      { name: "postern", version: "1" },
      {
        versionNegotiation: { mode },
        // Otherwise the SDK sends a call again by itself.
        inputRequired: { autoFulfill: false },
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: events.toolsChanged } },
      },
    );
  }

  /** The server keeps state for this connection, and may forget it. */
  get isStateful(): boolean {
    return this.#transport.sessionId !== undefined;
  }

  async use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    this.#requests++;
    try {
      return await work(this.client);
    } finally {
      if (--this.#requests === 0 && this.#retired) void this.close();
    }
  }

  /** Closes once the requests under way have ended, so that none loses its answer. */
  retire(): void {
    this.#retired = true;
    if (this.#requests === 0) void this.close();
  }

  /** Never rejects. */
  close(): Promise<void> {
    this.#closing ??= Promise.resolve().then(async () => {
      const transport = this.#transport;
      if (transport instanceof StreamableHTTPClientTransport) await within(GOODBYE_MS, transport.terminateSession());
      await Promise.allSettled([this.client.close(), transport.close()]);
    });
    return this.#closing;
  }

  async #connect(log: ServerLog, events: SessionEvents, signal: AbortSignal): Promise<void> {
    const aborted = Promise.withResolvers<never>();
    const abort = (): void => aborted.reject(signal.reason);
    signal.addEventListener("abort", abort);
    try {
      await Promise.race([this.client.connect(this.#transport, { timeout: NO_TIMEOUT }), aborted.promise]);
    } catch (error) {
      await this.close();
      throw error;
    } finally {
      signal.removeEventListener("abort", abort);
    }
    tap(this.#transport);
    const lost = (): void => void (this.#closing ?? events.lost(this));
    this.client.onclose = lost;
    this.client.onerror = (error) => {
      if (this.#closing === undefined) log.info(`reported: ${explain(error)}`);
      // Over SSE every answer comes on one stream, and a new stream would be a new session.
      if (error instanceof SseError) void this.#transport.close();
    };
    void this.client.autoOpenedSubscription?.closed.then(lost);
  }
}

function transportTo(address: Address, way: Way, log: ServerLog): Transport {
  if (address.kind === "stdio") return new ServerProcess(address, log);
  const options = { requestInit: { headers: address.headers } };
  return way.sse
    ? new SSEClientTransport(address.url, options)
    : new StreamableHTTPClientTransport(address.url, options);
}
