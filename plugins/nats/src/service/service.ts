import type { Msg, NatsConnection, Subscription } from "@nats-io/transport-node";
import { type PluginContext, validated } from "@postern/kernel";
import { messageOf, PosternError } from "@postern/protocol";
import {
  decodeToken,
  ENDPOINT_NAMES,
  ENDPOINTS,
  type EndpointName,
  type Reply,
  SERVICE_NAME,
  type Shelf,
} from "@postern/protocol/bus";
import { ChatRelay } from "../chat/relay.ts";
import type { Settings } from "../options.ts";
import { pack, unpack } from "../wire/parts.ts";
import { Discovery } from "./discovery.ts";
import { type Handlers, handlersFor } from "./handlers.ts";

const MAX_REQUEST_BYTES = 64 * 1024 ** 2;
/** `_R_.` is what the server puts in place of the reply subject of another account. No client can choose it. */
const INBOXES = ["_INBOX", "_R_."];

/** Answers requests. It outlives connections, so an answer that is ready after a reconnection is still sent. */
export class Service {
  readonly #ctx: PluginContext;
  readonly #settings: Settings;
  readonly #handlers: Handlers;
  readonly #discovery: Discovery;
  readonly #chat: ChatRelay;
  readonly #answering = new Set<Promise<void>>();
  #subscriptions: Subscription[] = [];
  #nc: NatsConnection | undefined;

  constructor(ctx: PluginContext, settings: Settings) {
    this.#ctx = ctx;
    this.#settings = settings;
    this.#handlers = handlersFor(ctx.kernel);
    this.#discovery = new Discovery(settings.subjects);
    this.#chat = new ChatRelay(ctx, settings.subjects);
  }

  listen(nc: NatsConnection): void {
    if (this.#nc === nc) return;
    this.#nc = nc;
    this.#subscriptions = [
      ...ENDPOINT_NAMES.map((name) =>
        this.#subscribe(nc, this.#settings.subjects.endpoint(name), SERVICE_NAME, (message) => {
          const answer = this.#answer(name, message).finally(() => this.#answering.delete(answer));
          this.#answering.add(answer);
        }),
      ),
      ...this.#discovery
        .answers()
        .map(([subject, answer]) =>
          this.#subscribe(nc, subject, undefined, (message) => message.respond(JSON.stringify(answer()))),
        ),
      this.#chat.listen(nc, (subject, queue, take) => this.#subscribe(nc, subject, queue, take)),
    ];
  }

  /** Takes no more requests, and answers those that it has taken. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#subscriptions.map((subscription) => subscription.drain()));
    await Promise.all(this.#answering);
  }

  /**
   * The sender chooses the reply subject, and the reply goes there with the kernel's rights. So a message whose reply
   * subject is no inbox is dropped unread. That also drops replies and events that someone has steered here.
   */
  #subscribe(
    nc: NatsConnection,
    subject: string,
    queue: string | undefined,
    take: (message: Msg) => void,
  ): Subscription {
    const prefixes = [...INBOXES, ...this.#settings.replyPrefixes];
    return nc.subscribe(subject, {
      queue,
      callback: (error, message) => {
        try {
          if (error) throw error;
          if (prefixes.some((prefix) => message.reply?.startsWith(prefix))) take(message);
          else this.#ctx.log.debug({ subject }, "A request was dropped, because its reply subject is no inbox.");
        } catch (problem) {
          // Throwing would end the client's reading of its socket.
          this.#ctx.log.error(`Requests on ${subject} cannot be answered: ${messageOf(problem)}`);
        }
      },
    });
  }

  async #answer(name: EndpointName, message: Msg): Promise<void> {
    const startedAt = performance.now();
    const principal = decodeToken(message.subject.slice(message.subject.lastIndexOf(".") + 1));
    const shelf = this.#settings.subjects.shelf(ENDPOINTS[name].area, principal);
    const send = async (reply: Reply): Promise<void> => {
      const { data, headers } = await pack(this.#nc as NatsConnection, shelf, JSON.stringify(reply));
      this.#nc?.publish(message.reply as string, data, { headers });
    };
    let code: string | undefined;
    try {
      if (principal === undefined) {
        throw new PosternError("invalid_input", "The last token of the subject is not an encoded principal.");
      }
      await send({ ok: true, value: await this.#handlers[name](await this.#read(name, shelf, message), principal) });
    } catch (error) {
      const known = error instanceof PosternError;
      code = known ? error.code : "internal";
      if (!known) this.#ctx.log.error({ err: error }, `A request on ${name} failed.`);
      const text = known ? error.message.slice(0, 1000) : "The request failed. The kernel's log says why.";
      await send({ ok: false, error: { code, message: text } }).catch(() => {});
    }
    this.#discovery.count(name, performance.now() - startedAt, code);
  }

  async #read(name: EndpointName, shelf: Shelf, message: Msg): Promise<never> {
    const text = await unpack(this.#nc as NatsConnection, shelf, message, MAX_REQUEST_BYTES);
    let request: unknown;
    try {
      request = JSON.parse(text || "{}");
    } catch {
      throw new PosternError("invalid_input", "The request is not JSON.");
    }
    return validated(ENDPOINTS[name].request, request, "request") as never;
  }
}
