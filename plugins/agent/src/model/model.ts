import { setTimeout as sleep } from "node:timers/promises";
import type { Options } from "../options.ts";
import type { Api, DeltaBody } from "../types.ts";
import { chatWire } from "./chat.ts";
import { Endpoint } from "./endpoint.ts";
import { backoffMs, faultOf, ModelFault } from "./faults.ts";
import { Relay } from "./relay.ts";
import { responsesWire } from "./responses.ts";
import type { Question, Reply, Wire } from "./types.ts";

const WIRES: Record<Api, Wire> = { responses: responsesWire, chat: chatWire };

const ENDED_EARLY = "The reply ended before it was complete.";
const NO_STREAM = "Its reply held no events. Check that the base URL is that of an API that streams.";

export interface Asking {
  question: Question;
  /** The same question in fewer tokens, or nothing if there is none. */
  shorten(): Question | undefined;
  signal: AbortSignal;
  onDelta(delta: DeltaBody): void;
  onRequest(body: Record<string, unknown>, attempt: number): void;
  onRetry(retry: { attempt: number; delayMs: number; message: string }): Promise<void>;
}

/** Gets one whole reply. It runs no tool, so an attempt can always be repeated. */
export class Model {
  readonly endpoint: Endpoint;
  readonly #options: Options;
  readonly #wire: Wire;
  /** Models that refuse a request for encrypted reasoning. */
  readonly #plain = new Set<string>();

  constructor(options: Options) {
    this.endpoint = new Endpoint(options);
    this.#options = options;
    this.#wire = WIRES[this.endpoint.api];
  }

  /** Throws a `ModelFault` when it gives up, or the signal's reason. */
  async ask({ question: first, shorten, signal, onDelta, onRequest, onRetry }: Asking): Promise<Reply> {
    const { maxRetries, retryDelayMs } = this.#options;
    const relay = new Relay(onDelta);
    let question = first;
    for (let attempt = 1, retries = 0; ; attempt++) {
      const body = { ...this.#options.body, ...this.#wire.body(question) };
      if (this.#plain.has(question.model)) delete body.include;
      this.endpoint.assertUsable();
      signal.throwIfAborted();
      onRequest(body, attempt);
      const outcome = await this.#attempt(question.model, body, relay, signal);
      if (!(outcome instanceof ModelFault)) return this.endpoint.scrubReply(outcome);

      const { kind, message, retryAfterMs } = outcome;
      const shorter = kind === "overflow" ? shorten() : undefined;
      let delayMs = 0;
      if (shorter !== undefined) question = shorter;
      else if (kind === "plain_reasoning" && "include" in body) this.#plain.add(question.model);
      else if (kind !== "passing") throw outcome;
      else if (retries++ < maxRetries) delayMs = retryAfterMs ?? backoffMs(retryDelayMs, retries);
      else throw new ModelFault(kind, attempt === 1 ? message : `${message} (Tried ${attempt} times.)`);
      await onRetry({ attempt, delayMs, message });
      await sleep(delayMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  /** The client's timeout ends with the headers, and its streams can end without an error, so both are checked here. */
  async #attempt(
    model: string,
    body: Record<string, unknown>,
    relay: Relay,
    signal: AbortSignal,
  ): Promise<Reply | ModelFault> {
    const { idleTimeoutMs } = this.#options;
    const client = await this.endpoint.client();
    const reader = this.#wire.reader(model, (delta) => relay.take(delta));
    const idle = new AbortController();
    const timer = setTimeout(() => idle.abort(), idleTimeoutMs);
    let problem: unknown = NO_STREAM;
    relay.beginAttempt();
    try {
      for await (const event of await this.#wire.send(client, body, AbortSignal.any([signal, idle.signal]))) {
        timer.refresh();
        problem = ENDED_EARLY;
        reader.take(event);
      }
    } catch (error) {
      problem = error;
    } finally {
      clearTimeout(timer);
    }
    signal.throwIfAborted();
    const reply = reader.finish();
    if (reply === undefined) {
      const silence = `It sent nothing for ${idleTimeoutMs} ms (idleTimeoutMs).`;
      return faultOf(idle.signal.aborted ? silence : problem, this.endpoint);
    }
    relay.end();
    return reply;
  }
}
