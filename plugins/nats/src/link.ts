import type { NatsConnection, ServerInfo } from "@nats-io/transport-node";
import { messageOf, PosternError } from "@postern/protocol";
import { authenticates, distrust, isLoopback } from "./trust.ts";
import { dial, isRefusal } from "./wire/dial.ts";
import type { Login } from "./wire/login.ts";
import { pause } from "./wire/pause.ts";

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 1000;

export interface Reporter {
  readonly log: Record<"warn" | "error", (problem: string) => void>;
}

/**
 * Keeps a connection. The NATS client's own reconnecting is off: it would subscribe on a server before anyone had
 * checked that server's authentication.
 */
export class Link {
  /** Undefined while NATS is down. */
  connection: NatsConnection | undefined;
  readonly #login: Login;
  readonly #ctx: Reporter;
  readonly #stopping = new AbortController();
  #lastProblem: string | undefined;
  #closed = false;
  /** After a connection is lost, its server is tried last. */
  #first = 0;

  constructor(login: Login, ctx: Reporter) {
    this.#login = login;
    this.#ctx = ctx;
  }

  /** Tries once. Throws if a server refuses us, or we refuse it, but not if all are down. */
  async open(): Promise<void> {
    for (const server of this.#login.servers) refuseIf(distrust(server, this.#login));
    await this.#connect();
  }

  /** Calls `use` with each connection in turn, until `stop`. Its signal aborts when that connection is lost. */
  async keep(use: (nc: NatsConnection, signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#stopping;
    for (let retryMs = FIRST_RETRY_MS; !signal.aborted; retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)) {
      const nc = this.connection;
      if (nc !== undefined) {
        const lost = new AbortController();
        void nc.closed().then(() => lost.abort());
        await use(nc, AbortSignal.any([signal, lost.signal])).catch((error) => this.#report("error", messageOf(error)));
        if (signal.aborted) return;
        this.connection = undefined;
        await nc.close();
        this.#report("warn", "The connection to NATS was lost. Events are kept until it is back.");
        retryMs = FIRST_RETRY_MS;
      }
      await pause(retryMs * (0.5 + Math.random()), signal);
      if (!signal.aborted) await this.#connect().catch((error) => this.#report("error", messageOf(error)));
    }
  }

  /** Ends `keep`, and leaves the connection open. */
  stop(): void {
    this.#stopping.abort();
  }

  /** A last try, for a server that came back since the previous one. */
  async reach(): Promise<NatsConnection | undefined> {
    if (this.connection?.isClosed() !== false) {
      this.connection = undefined;
      await this.#connect().catch(() => {});
    }
    return this.connection;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.connection?.close();
  }

  async #connect(): Promise<void> {
    const problems: string[] = [];
    let refusal: unknown;
    const { servers } = this.#login;
    for (const server of [...servers.slice(this.#first), ...servers.slice(0, this.#first)]) {
      if (this.#closed) return;
      try {
        this.connection = await this.#enter(server);
        this.#first = servers.indexOf(server) + 1;
        this.#lastProblem = undefined;
        if (this.#closed) await this.connection.close();
        return;
      } catch (error) {
        if (error instanceof PosternError) refusal ??= error;
        else problems.push(`${server}: ${messageOf(error)}`);
      }
    }
    if (refusal !== undefined) throw refusal;
    this.#report("warn", `NATS is down (${problems.join("; ")}). Events are kept until it is back.`);
  }

  async #enter(server: string): Promise<NatsConnection> {
    const options = { ...this.#login, servers: [server], name: "postern kernel", reconnect: false };
    const nc = await dial({ ...options, ignoreClusterUpdates: true }).catch((error: unknown) => {
      refuseIf(isRefusal(error) ? `Cannot log in to the NATS server ${server}: ${messageOf(error)}.` : undefined);
      throw error;
    });
    const greeting = nc.info as ServerInfo;
    const problem =
      distrust(server, this.#login, greeting) ??
      (greeting.jetstream ? undefined : `The NATS server ${server} has no JetStream. Start it with --jetstream.`);
    if (problem !== undefined) await nc.close();
    refuseIf(problem);
    if (!authenticates(this.#login, greeting) && !isLoopback(greeting.host)) {
      this.#ctx.log.warn(`NATS listens on ${greeting.host} without authentication. Start it with --addr 127.0.0.1.`);
    }
    return nc;
  }

  /** The same problem is logged once, however often it is met in a row. */
  #report(level: "warn" | "error", problem: string): void {
    if (problem !== this.#lastProblem) this.#ctx.log[level](problem);
    this.#lastProblem = problem;
  }
}

function refuseIf(problem: string | undefined): void {
  if (problem !== undefined) throw new PosternError("invalid_config", problem);
}
