import { setTimeout as sleep } from "node:timers/promises";
import type { AgentResult, AgentService, RunIdentity } from "@postern/agent";
import type { PluginContext, PosternEvent, Toast } from "@postern/kernel";
import { isFinal } from "@postern/protocol";
import type { Problem } from "../errors.ts";
import { Reply } from "./reply.ts";

/** After one of these, what blocks a session may have changed. */
const STIRRING = /^(run_state_changed|tool_approval_|tool_outcome_)/;
const REFOLLOW_MS = 1000;

interface Followed {
  reply: Reply;
  stir(): void;
}

type Owner = Omit<RunIdentity, "runId">;

const keyOf = ({ principal, sessionId }: Owner): string => JSON.stringify([principal, sessionId]);

/** The replies that someone here listens to. None of this needs to survive: all of it can be read from the store. */
export class Replies {
  readonly #ctx: PluginContext;
  readonly #agent: AgentService;
  readonly #problemOf: (error: unknown) => Problem;
  readonly #byRun = new Map<string, Followed>();
  readonly #bySession = new Map<string, Set<Followed>>();
  readonly #closing = new AbortController();
  #hearing: Promise<void> | undefined;

  constructor(ctx: PluginContext, agent: AgentService, problemOf: (error: unknown) => Problem) {
    this.#ctx = ctx;
    this.#agent = agent;
    this.#problemOf = problemOf;
    const unsubscribe = agent.subscribe({ onDelta: (delta) => this.#byRun.get(delta.runId)?.reply.takeDelta(delta) });
    ctx.onUnload(async () => {
      unsubscribe();
      this.#closing.abort();
      for (const { stir } of this.#byRun.values()) stir();
      await this.#hearing;
    });
  }

  count(owner: Owner): number {
    return this.#bySession.get(keyOf(owner))?.size ?? 0;
  }

  /** `first` is the result of a run that has just been started here. */
  of(identity: RunIdentity, first?: Promise<AgentResult>): Reply {
    const known = this.#byRun.get(identity.runId);
    if (known !== undefined) return known.reply;
    this.#hearing ??= this.#hear();
    const followed = { reply: new Reply(identity, first !== undefined), stir: (): void => {} };
    const key = keyOf(identity);
    const session = this.#bySession.getOrInsert(key, new Set()).add(followed);
    this.#byRun.set(identity.runId, followed);
    void this.#follow(followed, first, () => {
      this.#byRun.delete(identity.runId);
      if (session.delete(followed) && session.size === 0) this.#bySession.delete(key);
    });
    return followed.reply;
  }

  /** A reply that is blocked, and has lost its last listener, is dropped. */
  release({ identity }: Reply): void {
    this.#byRun.get(identity.runId)?.stir();
  }

  async #follow(followed: Followed, first: Promise<AgentResult> | undefined, forget: () => void): Promise<void> {
    const { reply } = followed;
    let after = 0;
    try {
      for (let next = first; !this.#closing.signal.aborted; next = undefined) {
        const stirred = Promise.withResolvers<void>();
        followed.stir = stirred.resolve;
        const result = await (next ?? this.#agent.wait(reply.identity));
        // The feed may lag, and nothing can follow the last frame.
        const events = result.toolCalls > 0 ? await this.#ctx.kernel.events.list({ runId: result.runId, after }) : [];
        for (const event of events) reply.takeEvent(event);
        after = events.at(-1)?.cursor ?? after;
        reply.takeResult(result);
        if (result.status !== "waiting_for_approval" || reply.listeners.size === 0) return;
        await stirred.promise;
      }
    } catch (error) {
      reply.send({ type: "error", ...this.#problemOf(error) });
    } finally {
      forget();
    }
  }

  /** One feed serves every reply. */
  async #hear(): Promise<void> {
    const { signal } = this.#closing;
    for (let after: number | "now" = "now"; !signal.aborted;) {
      try {
        const events: AsyncIterable<PosternEvent | Toast> = this.#ctx.kernel.events.follow({ after, signal });
        for await (const event of events) {
          after = event.cursor ?? after;
          this.#pass(event);
        }
        return;
      } catch (err) {
        this.#ctx.log.warn({ err }, "The chat lost the feed of events, and will follow it again.");
        await sleep(REFOLLOW_MS, undefined, { signal }).catch(() => {});
        for (const { stir } of this.#byRun.values()) stir();
      }
    }
  }

  #pass(event: PosternEvent | Toast): void {
    if (this.#byRun.size === 0) return;
    for (const { reply, stir } of this.#bySession.get(keyOf(event)) ?? []) {
      reply.takeEvent(event);
      if (event.type === "run_state_changed" && isFinal(event.payload.to)) reply.withdraw(event.runId);
      if (STIRRING.test(event.type)) stir();
    }
  }
}
