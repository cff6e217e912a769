import { setTimeout as sleep } from "node:timers/promises";
import type { Client, ServerCapabilities } from "@modelcontextprotocol/client";
import { PosternError } from "@postern/kernel";
import type { ServerConfig } from "../config/resolve.ts";
import type { Fields } from "../json.ts";
import { within } from "./deadline.ts";
import { explain, fateOf, isUnknownSession } from "./failures.ts";
import { listAll } from "./paging.ts";
import type { ServerLog } from "./server-log.ts";
import { Session } from "./session.ts";

/** A first `npx` or `docker run` downloads the server, so a start may go on long after anyone waits for it. */
const GIVE_UP_MS = 120_000;
const RETRY_AFTER_MS = 5000;
const MAX_PAUSE_MS = 300_000;
const RELIST_WAIT_MS = 1000;

export interface Listing {
  readonly tools: readonly Fields[];
  readonly capabilities: ServerCapabilities;
}

export interface Request<T> {
  readonly signal: AbortSignal;
  /** Throws to stop the request, once the server is up and its list is current. */
  check?(): void;
  send(client: Client): Promise<T>;
}

/** Keeps one server reachable and its list current, across as many sessions as that takes. */
export class Server {
  readonly config: ServerConfig;
  readonly log: ServerLog;
  readonly #waitMs: number;
  readonly #onListing: (listing: Listing) => void;
  readonly #closed = new AbortController();
  #session: Session | undefined;
  #starting: Promise<Session> | undefined;
  #relisting: Promise<void> | undefined;
  #listIsStale = false;
  /** Why the last start failed. Failing in the same way again is not worth another warning. */
  #startProblem: string | undefined;
  /** Set until a start has succeeded. */
  #retry: { at: number; pauseMs: number } | undefined = { at: 0, pauseMs: RETRY_AFTER_MS };

  constructor(config: ServerConfig, log: ServerLog, waitMs: number, onListing: (listing: Listing) => void) {
    this.config = config;
    this.log = log;
    this.#waitMs = waitMs;
    this.#onListing = onListing;
  }

  /** Never rejects: a server that fails, or is slow, costs a warning. */
  async load(): Promise<void> {
    if (await within(this.#waitMs, this.#start())) return;
    this.log.warnWithOutput(`${this.#tooSlow()} Its tools will appear if it does.`);
  }

  /** A server that never started has no tool whose use could start it, so each execution gives it a chance. */
  wake(): void {
    if (this.#retry !== undefined && performance.now() >= this.#retry.at) this.#start().catch(() => {});
  }

  /** Throws `outcome_unknown` if the request may have been carried out though no answer came. */
  async request<T>(request: Request<T>, isRepeat = false): Promise<T> {
    const session = this.#session ?? (await this.#restart());
    request.check?.();
    try {
      const result = await session.use(request.send);
      // What this request did to the list should show in the next script.
      if (this.#relisting !== undefined) await within(RELIST_WAIT_MS, this.#relisting);
      return result;
    } catch (error) {
      request.signal.throwIfAborted();
      const fate = fateOf(error);
      const isForgotten = session.isStateful && isUnknownSession(error);
      if (isForgotten || fate === "unsent") this.#drop(session);
      // The server turned it away unread, so this is not a second try of a write.
      if (isForgotten && !isRepeat) return this.request(request, true);
      if (fate === "lost")
        throw new PosternError("outcome_unknown", this.log.sentence(`did not answer: ${explain(error)}`));
      throw new Error(this.log.sentence(`${fate === "unsent" ? "cannot be reached" : "refused"}: ${explain(error)}`));
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.allSettled([this.#starting, this.#session?.close()]);
  }

  async #restart(): Promise<Session> {
    const starting = this.#start();
    if (await within(this.#waitMs, starting)) return starting;
    throw new Error(this.log.sentence(this.#tooSlow()));
  }

  #tooSlow(): string {
    return `did not start within ${this.#waitMs} ms (startupTimeoutMs).`;
  }

  #start(): Promise<Session> {
    this.#starting ??= this.#open().finally(() => {
      this.#starting = undefined;
      this.#relist();
    });
    return this.#starting;
  }

  async #open(): Promise<Session> {
    const signal = this.#deadline();
    let session: Session | undefined;
    try {
      const toolsChanged = (): void => {
        this.#listIsStale = true;
        this.#relist();
      };
      session = await Session.open(
        this.config.address,
        this.log,
        { toolsChanged, lost: (it) => this.#lost(it) },
        signal,
      );
      await this.#list(session, signal);
      this.#session = session;
      this.#retry = undefined;
      this.#startProblem = undefined;
      return session;
    } catch (error) {
      await session?.close();
      const problem = `could not start: ${explain(error).replace(/\.?$/, ".")}`;
      if (!this.#closed.signal.aborted && problem !== this.#startProblem) this.log.warnWithOutput(problem);
      this.#startProblem = problem;
      const { pauseMs = 0 } = this.#retry ?? {};
      this.#retry &&= { at: performance.now() + pauseMs, pauseMs: Math.min(pauseMs * 2, MAX_PAUSE_MS) };
      throw new Error(this.log.sentence(problem));
    }
  }

  async #list(session: Session, signal: AbortSignal): Promise<void> {
    this.#listIsStale = false;
    const capabilities = session.client.getServerCapabilities() ?? {};
    const tools = capabilities.tools
      ? await session.use((client) => listAll(client, "tools/list", this.log, signal))
      : [];
    signal.throwIfAborted();
    this.#onListing({ tools, capabilities });
  }

  /** One listing at a time, and ever more slowly for a server that announces a change during each. */
  #relist(pauseMs = 0): void {
    const session = this.#session;
    if (!this.#listIsStale || session === undefined || this.#relisting || this.#closed.signal.aborted) return;
    this.#relisting = sleep(pauseMs, undefined, { signal: this.#closed.signal })
      .then(() => this.#list(session, this.#deadline()))
      .catch((error: unknown) => {
        if (session !== this.#session || this.#closed.signal.aborted) return;
        this.log.warn(`could not list its tools again, so the earlier ones stay: ${explain(error)}`);
      })
      .finally(() => {
        this.#relisting = undefined;
        this.#relist(Math.min(pauseMs * 2 + 10, MAX_PAUSE_MS));
      });
  }

  #deadline(): AbortSignal {
    return AbortSignal.any([this.#closed.signal, AbortSignal.timeout(Math.max(GIVE_UP_MS, this.#waitMs))]);
  }

  #lost(session: Session): void {
    if (session !== this.#session) return;
    if (this.config.address.kind === "stdio") this.log.warnWithOutput("has ended. It starts again on its next use.");
    this.#drop(session);
  }

  #drop(session: Session): void {
    if (session === this.#session) this.#session = undefined;
    session.retire();
  }
}
