import { randomUUID } from "node:crypto";
import type { Msg, NatsConnection, Subscription } from "@nats-io/transport-node";
import type { PluginContext } from "@postern/kernel";
import { errorInfoOf, PosternError } from "@postern/protocol";
import { decodeToken, type Reply, SERVICE_NAME, type Subjects } from "@postern/protocol/bus";
import { bodyLimit } from "../wire/parts.ts";
import { pause } from "../wire/pause.ts";
import { answerClosed, Peer } from "./peer.ts";

const MAX_CONNECTIONS_PER_SURFACE = 10_000;
const GOODBYE_MS = 1000;

type Subscribe = (subject: string, queue: string | undefined, take: (message: Msg) => void) => Subscription;

/** Passes frames between surfaces on NATS and the service "chat". The subject says which surface speaks. */
export class ChatRelay {
  readonly #ctx: PluginContext;
  readonly #subjects: Subjects;
  readonly #kernelId = randomUUID();
  /** By the surface's token, then by the connection's id. */
  readonly #surfaces = new Map<string, Map<string, Peer>>();
  #closed = false;

  constructor(ctx: PluginContext, subjects: Subjects) {
    this.#ctx = ctx;
    this.#subjects = subjects;
    ctx.onUnload(() => this.#close());
  }

  /**
   * Gives the subscription that opens connections. The others last until the plugin is unloaded, so that replies can
   * end while the kernel drains.
   */
  listen(nc: NatsConnection, subscribe: Subscribe): Subscription {
    // Bytes may have gone with the last connection to NATS.
    for (const peer of this.#peers()) peer.drop();
    const base = this.#subjects.chat();
    const on = (verb: string, act: (peer: Peer, message: Msg) => void): Subscription =>
      subscribe(`${base}.${this.#kernelId}.*.${verb}`, undefined, (message) => {
        const [surface = "", , id = ""] = message.subject.split(".").slice(-4);
        const peer = this.#surfaces.get(surface)?.get(id);
        if (peer === undefined) answerClosed(message);
        else act(peer, message);
      });
    on("send", (peer, message) => peer.receive(message));
    on("pull", (peer, message) => peer.pull(message));
    on("close", (peer, message) => {
      peer.drop();
      answerClosed(message);
    });
    return subscribe(`${base}.open`, SERVICE_NAME, (message) =>
      message.respond(JSON.stringify(this.#answerOpen(message, bodyLimit(nc)))),
    );
  }

  /** Gives the surfaces a moment to fetch their last frames. */
  async #close(): Promise<void> {
    this.#closed = true;
    const peers = this.#peers();
    for (const peer of peers) peer.disconnect("The kernel is leaving the bus.");
    const waiting = new AbortController();
    await Promise.race([Promise.all(peers.map(({ gone }) => gone)), pause(GOODBYE_MS, waiting.signal)]);
    waiting.abort();
    for (const peer of peers) peer.drop();
  }

  #answerOpen(message: Msg, bodyBytes: number): Reply {
    try {
      return { ok: true, value: this.#open(message.subject.split(".").at(-2) as string, bodyBytes) };
    } catch (error) {
      return { ok: false, error: errorInfoOf(error, "plugin_error") };
    }
  }

  #open(token: string, bodyBytes: number): string {
    if (this.#closed) throw new PosternError("closed", "The kernel is closing.");
    const surface = decodeToken(token);
    if (surface === undefined) throw new PosternError("invalid_input", "The subject does not spell a surface's id.");
    const peers = this.#surfaces.get(token) ?? new Map<string, Peer>();
    if (peers.size >= MAX_CONNECTIONS_PER_SURFACE) {
      throw new PosternError("limit_exceeded", `A surface may have ${MAX_CONNECTIONS_PER_SURFACE} connections.`);
    }
    const id = randomUUID();
    const peer = new Peer(this.#ctx.service("chat"), surface, bodyBytes);
    this.#surfaces.set(token, peers.set(id, peer));
    void peer.gone.then(() => peers.delete(id));
    return `${this.#kernelId}.${id}`;
  }

  #peers(): Peer[] {
    return [...this.#surfaces.values()].flatMap((peers) => [...peers.values()]);
  }
}
