import { setTimeout as sleep } from "node:timers/promises";
import type { NatsConnection } from "@nats-io/transport-node";
import { messageOf, PosternError } from "@postern/protocol";
import { Link, type Reporter } from "../link.ts";
import { isForbidden } from "../wire/acks.ts";
import type { Login } from "../wire/login.ts";

const FIRST_RETRY_MS = 20;
const LONGEST_RETRY_MS = 250;
/** Failures that lie further apart belong to different outages, or this process was stopped between them. */
const SAME_OUTAGE_MS = 5000;
/** A server that cannot reach a quorum for this long may be the one that is cut off. */
const TRY_ANOTHER_MS = 10_000;
const KEEPALIVE = { pingInterval: 1000, maxPingOut: 4, timeout: 3000, noAsyncTraces: true };

export type Logs = () => Reporter["log"];

/** The server said no, and would again. */
export class Refusal extends PosternError {
  /** No attempt before this one can have been carried out. */
  isFirstAnswer = false;
}

/** The store's own connection. It tries again through reconnections and elections, but not for ever. */
export class Line {
  readonly patienceMs: number;
  readonly #link: Link;
  readonly #listeners: ((nc: NatsConnection) => void)[] = [];
  /** By stream, since each elects its own leader. */
  readonly #outages = new Map<string, { since: number; latest: number }>();
  #connectedAt = 0;
  #keeping: Promise<void> | undefined;
  #ended: PosternError | undefined;

  constructor(login: Login, patienceMs: number, logger: Logs) {
    // The plugin's connection warns of the same things.
    const log = { warn: () => {}, error: (problem: string) => logger().error(problem) };
    this.#link = new Link({ ...login, ...KEEPALIVE }, { log });
    this.patienceMs = patienceMs;
  }

  get connection(): NatsConnection | undefined {
    const nc = this.#link.connection;
    return nc?.isClosed() === false ? nc : undefined;
  }

  async open(): Promise<NatsConnection> {
    await this.#link.open();
    const first = this.connection;
    if (first === undefined) {
      throw new PosternError("storage_error", "Cannot open the cluster's store: none of its NATS servers answers.");
    }
    this.#keeping = this.#link.keep(async (nc, signal) => {
      this.#connectedAt = performance.now();
      for (const listener of this.#listeners) listener(nc);
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
    });
    return first;
  }

  /** Calls the listener with the present connection, and with each later one. */
  onConnection(listener: (nc: NatsConnection) => void): void {
    this.#listeners.push(listener);
    if (this.connection !== undefined) listener(this.connection);
  }

  /** Repeats `attempt` until it resolves or throws a `Refusal`. Once an outage has used up the patience, it tries once. */
  async persist<T>(stream: string, attempt: (nc: NatsConnection) => Promise<T>): Promise<T> {
    for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)) {
      if (this.#ended !== undefined) throw this.#ended;
      try {
        const nc = this.connection;
        if (nc === undefined) throw new Error("no server answers");
        const result = await attempt(nc);
        this.#outages.delete(stream);
        return result;
      } catch (cause) {
        if (cause instanceof Refusal) throw Object.assign(cause, { isFirstAnswer: retryMs === FIRST_RETRY_MS });
        if (isForbidden(cause)) {
          throw new Refusal("invalid_config", `A cluster needs the kernel role: ${messageOf(cause)}.`, { cause });
        }
        if (this.#noteFailure(stream) < this.patienceMs) await sleep(retryMs);
        else throw new PosternError("storage_error", noQuorum(stream, cause), { cause });
      }
    }
  }

  /** Every request fails with this from now on. */
  end(error: PosternError): void {
    this.#ended ??= error;
  }

  async close(): Promise<void> {
    this.end(new PosternError("closed", "The store is closed."));
    this.#link.stop();
    await this.#link.close();
    await this.#keeping;
  }

  /** Gives the outage's length so far. */
  #noteFailure(stream: string): number {
    const now = performance.now();
    const known = this.#outages.get(stream);
    const since = known !== undefined && now - known.latest < SAME_OUTAGE_MS ? known.since : now;
    this.#outages.set(stream, { since, latest: now });
    if (now - Math.max(since, this.#connectedAt) > TRY_ANOTHER_MS) void this.connection?.close();
    return now - since;
  }
}

function noQuorum(stream: string, cause: unknown): string {
  return `JetStream has no quorum for ${stream}, or is out of reach (${messageOf(cause)}). Bring most of its servers back`;
}
