import { Connection } from "./connection.ts";
import type { PlatformError } from "./errors.ts";
import type { Settings } from "./settings.ts";

/** The connection of one chat, or of the requests: made on first use, made again once lost, closed when long unused. */
export class Line {
  readonly #settings: Settings;
  readonly #chatId: string | undefined;
  readonly #onUnused: () => void;
  #connection: Connection | undefined;
  #closed: PlatformError | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #users = 0;
  #expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(settings: Settings, chatId?: string, onUnused: () => void = () => {}) {
    this.#settings = settings;
    this.#chatId = chatId;
    this.#onUnused = onUnused;
  }

  /** A connection on which no frames are still to come for `messageId`. */
  async open(messageId?: string): Promise<Connection> {
    if (messageId !== undefined && this.#connection?.expects(messageId)) await this.#connection.close();
    if (this.#closed !== undefined) throw this.#closed;
    if (this.#connection?.ended !== false) this.#connection = new Connection(this.#settings, this.#chatId);
    const connection = this.#connection;
    await connection.opened;
    return connection;
  }

  /** Keeps the line for as long as the work takes. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#users++;
    clearTimeout(this.#expiry);
    try {
      return await work();
    } finally {
      if (--this.#users === 0 && this.#closed === undefined) this.#expireLater();
    }
  }

  /** Starts the work when all that came here before it has ended, well or not. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return this.hold(() => turn);
  }

  async close(error: PlatformError): Promise<void> {
    this.#closed = error;
    clearTimeout(this.#expiry);
    await this.#connection?.close(error);
  }

  #expireLater(): void {
    this.#expiry = setTimeout(() => {
      void this.#connection?.close();
      this.#connection = undefined;
      this.#onUnused();
    }, this.#settings.keepOpenMs);
    // An open connection keeps the process alive by itself, and a lost one should not.
    this.#expiry.unref();
  }
}
