import { setMaxListeners } from "node:events";
import type { NatsConnection } from "@nats-io/transport-node";
import { Subjects } from "@postern/protocol/bus";
import { dial } from "../wire/dial.ts";
import { type BusOptions, loginFrom } from "../wire/login.ts";
import { busError } from "./errors.ts";

/** A connection that comes back by itself. */
export class Session {
  readonly nc: NatsConnection;
  readonly subjects: Subjects;
  /** Aborts when the connection ends for good. */
  readonly closed: AbortSignal;
  #period = newController();

  static async open(options: BusOptions): Promise<Session> {
    const subjects = new Subjects(options.prefix);
    const login = loginFrom(options);
    const retrying = { maxReconnectAttempts: -1, reconnectTimeWait: 250, name: "postern client" };
    const nc = await dial({ ...login, ...retrying }).catch((error: unknown) => {
      throw busError(error, `connect to NATS at ${login.servers.join(", ")}`, "unavailable");
    });
    return new Session(nc, subjects);
  }

  private constructor(nc: NatsConnection, subjects: Subjects) {
    const closing = newController();
    this.nc = nc;
    this.subjects = subjects;
    this.closed = closing.signal;
    void (async () => {
      for await (const { type } of nc.status()) {
        if (type === "reconnect") this.#period = newController();
        if (type === "close") closing.abort();
        if (type === "disconnect" || type === "close") this.#period.abort();
      }
    })();
  }

  /** Aborts when the present connection is lost. It is aborted while there is none. */
  get lost(): AbortSignal {
    return this.#period.signal;
  }

  /** The NATS client would wait out the whole timeout of a request whose answer can no longer come. */
  unlessLost<T>(work: Promise<T>): Promise<T> {
    const { lost } = this;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Error("the connection was lost"));
      if (lost.aborted) fail();
      lost.addEventListener("abort", fail);
      work.then(resolve, reject).finally(() => lost.removeEventListener("abort", fail));
    });
  }
}

function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}
