import { setMaxListeners } from "node:events";
import type { NatsConnection } from "@nats-io/transport-node";
import { unlessAborted } from "@postern/protocol";
import { Subjects } from "@postern/protocol/bus";
import { dial } from "../wire/dial.ts";
import { type BusOptions, loginFrom } from "../wire/login.ts";
import { pause } from "../wire/pause.ts";
import { BusError, busError } from "./errors.ts";

const RETRY_MS = 100;

export interface SessionOptions extends BusOptions {
  /** How long a request or a listing waits for NATS and a kernel to be there. 5,000 when left out. */
  patienceMs?: number | undefined;
}

/** A connection that comes back by itself. */
export class Session {
  readonly nc: NatsConnection;
  readonly subjects: Subjects;
  /** Aborts when the connection ends for good. */
  readonly closed: AbortSignal;
  readonly #patienceMs: number;
  #period = newController();

  static async open({ patienceMs = 5000, ...options }: SessionOptions): Promise<Session> {
    let servers: string[] = [];
    try {
      const subjects = new Subjects(options.prefix);
      const login = loginFrom(options);
      servers = login.servers;
      const nc = await dial({ ...login, maxReconnectAttempts: -1, reconnectTimeWait: 250, name: "postern client" });
      return new Session(nc, subjects, patienceMs);
    } catch (error) {
      throw busError(error, `connect to NATS at ${servers.join(", ")}`, "unavailable");
    }
  }

  private constructor(nc: NatsConnection, subjects: Subjects, patienceMs: number) {
    const closing = newController();
    this.nc = nc;
    this.subjects = subjects;
    this.closed = closing.signal;
    this.#patienceMs = patienceMs;
    void (async () => {
      for await (const { type } of nc.status()) {
        if (type === "reconnect") this.#period = newController();
        if (type === "close") closing.abort();
        if (type === "disconnect" || type === "close") this.#period.abort(new Error("the connection was lost"));
      }
    })();
  }

  /** Aborts when the present connection is lost. It is aborted while there is none. */
  get lost(): AbortSignal {
    return this.#period.signal;
  }

  /** Yields again and again while connected, for `patienceMs`. Throws if NATS is down then, or the client closes. */
  async *attempts(doing: string): AsyncGenerator<void> {
    for (const deadline = Date.now() + this.#patienceMs; ; await pause(RETRY_MS, this.closed)) {
      if (this.nc.isClosed()) throw new BusError("closed", "The client is closed.");
      if (!this.lost.aborted) yield;
      if (Date.now() >= deadline) break;
    }
    if (this.lost.aborted) throw new BusError("unavailable", `Cannot ${doing}: NATS is down.`);
  }

  /** The NATS client would wait out the whole timeout of a request whose answer can no longer come. */
  unlessLost<T>(work: Promise<T>): Promise<T> {
    return unlessAborted(work, this.lost);
  }
}

function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
