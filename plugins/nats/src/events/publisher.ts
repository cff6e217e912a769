import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { jetstreamManager } from "@nats-io/jetstream";
import type { NatsConnection } from "@nats-io/transport-node";
import type { PluginContext, PosternEvent, Toast } from "@postern/kernel";
import { inBatches, messageOf } from "@postern/protocol";
import type { Settings } from "../options.ts";
import { bodyLimit } from "../wire/parts.ts";
import { pause } from "../wire/pause.ts";
import { prepare, sendAll, sendSome } from "./chain.ts";
import { locate, type Position, positionKey, START } from "./position.ts";
import { ensureStreams } from "./streams.ts";
import { sendToast } from "./toasts.ts";

const BATCH_EVENTS = 512;
/** After a batch, events gather for longer the larger it was. A busy kernel then pays for few reads and round trips. */
const GATHER_MS_PER_EVENT = 0.4;
const LONGEST_GATHER_MS = 20;
const RETRY_MS = 500;
/** Saving costs an fsync, and `locate` seldom needs it to be fresh. */
const SAVE_EVERY_MS = 5000;

/** Copies the store's events to the stream, in order. The store is the only queue, so an outage takes no memory. */
export class Publisher {
  readonly #ctx: PluginContext;
  readonly #settings: Settings;
  readonly #key: string;
  #position = START;
  #saved = START;
  #savedAt = 0;
  #limit = 0;
  /** The connection on which the position was last compared with the stream. */
  #locatedOn: NatsConnection | undefined;

  constructor(ctx: PluginContext, settings: Settings) {
    this.#ctx = ctx;
    this.#settings = settings;
    this.#key = positionKey(settings.subjects);
  }

  async restore(): Promise<void> {
    this.#saved = ((await this.#ctx.storage.get(this.#key)) as Position | undefined) ?? START;
    this.#position = this.#saved;
  }

  /** Makes the streams if need be, and finds where to go on from. */
  async locate(nc: NatsConnection): Promise<void> {
    const jsm = await jetstreamManager(nc, { checkAPI: false });
    const stream = await ensureStreams(jsm, this.#settings);
    const { max_msg_size: maxMessageBytes } = stream.config;
    this.#limit = bodyLimit(nc, maxMessageBytes > 0 ? maxMessageBytes : undefined);
    this.#position = await locate(jsm, stream, this.#ctx.kernel.events, this.#position);
    this.#locatedOn = nc;
  }

  /** Publishes until the signal aborts. After any failure it starts again from what the stream holds. */
  async run(nc: NatsConnection, signal: AbortSignal): Promise<void> {
    let lastProblem: string | undefined;
    while (!signal.aborted) {
      try {
        if (this.#locatedOn !== nc) await this.locate(nc);
        const feed = this.#ctx.kernel.events.follow({ after: this.#position.cursor, signal });
        for await (const batch of inBatches(feed, BATCH_EVENTS, () => nextTurn(undefined))) {
          if (!(await this.#publish(nc, batch))) break;
          lastProblem = undefined;
          if (Date.now() - this.#savedAt > SAVE_EVERY_MS) await this.save();
          if (batch.length === BATCH_EVENTS) continue;
          await sleep(Math.min(batch.length * GATHER_MS_PER_EVENT, LONGEST_GATHER_MS));
        }
      } catch (error) {
        this.#locatedOn = undefined;
        const problem = `Events cannot be published, and are kept until they can: ${messageOf(error)}`;
        if (!nc.isClosed() && problem !== lastProblem) this.#ctx.log.warn(problem);
        lastProblem = problem;
        await pause(RETRY_MS, signal);
      }
    }
  }

  async isBehind(): Promise<boolean> {
    return (await this.#unpublished(1)).length > 0;
  }

  /** Publishes what is stored by now. */
  async finish(nc: NatsConnection): Promise<void> {
    if (this.#locatedOn !== nc) await this.locate(nc);
    for (let full = true; full;) {
      const events = await this.#unpublished(BATCH_EVENTS);
      full = !(await this.#publish(nc, events)) || events.length === BATCH_EVENTS;
    }
  }

  async save(): Promise<void> {
    const position = this.#position;
    if (position.messageId === this.#saved.messageId && position.sequence === this.#saved.sequence) return;
    this.#savedAt = Date.now();
    await this.#ctx.storage.set(this.#key, position);
    this.#saved = position;
  }

  #unpublished(limit: number): Promise<PosternEvent[]> {
    return this.#ctx.kernel.events.list({ after: this.#position.cursor, limit });
  }

  /** False if the stream turns out to lack earlier events, which must go first. */
  async #publish(nc: NatsConnection, batch: (PosternEvent | Toast)[]): Promise<boolean> {
    const { subjects } = this.#settings;
    const before = this.#position;
    const events = batch.filter((event): event is PosternEvent => (event.cursor ?? 0) > before.cursor);
    if (events.length > 0) {
      const messages = await prepare(nc, subjects, events, this.#limit);
      const reached = await sendAll(nc, subjects, messages, before);
      if (reached === undefined) await this.locate(nc);
      else this.#position = reached;
      if (this.#position.cursor < before.cursor) return false;
      for (let rest = messages; ; this.#position = await sendSome(nc, subjects, rest)) {
        rest = rest.filter(({ event }) => event.cursor > this.#position.cursor);
        if (rest.length === 0) break;
      }
    }
    for (const toast of batch) if (toast.cursor === undefined) await sendToast(nc, subjects, toast as Toast);
    return true;
  }
}
