import { setMaxListeners } from "node:events";
import { type PluginContext, PosternError } from "@postern/kernel";
import { carryOn } from "../loop/loop.ts";
import { type Block, blockOf } from "../loop/result.ts";
import { Transcript } from "../loop/transcript.ts";
import { Model } from "../model/model.ts";
import type { Options, Settings } from "../options.ts";
import type { RunIdentity, Verifier } from "../types.ts";
import { Archive } from "./archive.ts";
import { Audience } from "./audience.ts";
import { Queue } from "./queue.ts";

export interface Hold {
  release(): Promise<void>;
  isHeld(): boolean;
}

/** `moved`: look again at once. `busy`: another holder has the run. `idle`: there is nothing to do until an event. */
export type Standing = "moved" | "busy" | "idle" | Block;

/** Takes the first run of a session as far as it will go. */
export class Carrier {
  readonly model: Model;
  readonly queue: Queue;
  readonly audience: Audience;
  /** The verifiers that runs were started with here, until they end. */
  readonly ownVerifiers = new Map<string, Verifier>();
  readonly #ctx: PluginContext;
  readonly #options: Options;
  readonly #archive: Archive;
  readonly #closing = new AbortController();
  readonly #active = new Map<string, AbortController>();

  constructor(ctx: PluginContext, options: Options) {
    this.#ctx = ctx;
    this.#options = options;
    this.model = new Model(options);
    this.queue = new Queue(ctx.storage);
    this.#archive = new Archive(ctx.storage);
    this.audience = new Audience(ctx);
    setMaxListeners(0, this.closing);
  }

  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  close(): void {
    const reason = new PosternError("closed", "The agent has closed. Its unfinished runs are stored, and go on later.");
    for (const controller of [this.#closing, ...this.#active.values()]) controller.abort(reason);
  }

  /** Stops the model turn or the check that is under way in a run that has ended. */
  ended(runId: string): void {
    this.#active.get(runId)?.abort();
    this.ownVerifiers.delete(runId);
  }

  /**
   * A blocked run is left alone unless `asked`: a short-lived kernel acts on a decision only for someone who waits.
   * `holds` has the runs that were started here, and loses the one that is used.
   */
  async attend(first: RunIdentity, holds: Map<string, Hold>, asked: boolean): Promise<Standing> {
    try {
      return await this.#attend(first, holds, asked);
    } catch (error) {
      if ((await this.#ctx.kernel.runs.get(first.runId)) !== undefined) throw error;
      // It had ended, and was pruned before it left. That is no trouble of the runs behind it.
      await this.queue.remove(first);
      return "moved";
    }
  }

  async #attend(first: RunIdentity, holds: Map<string, Hold>, asked: boolean): Promise<Standing> {
    const { kernel } = this.#ctx;
    const { runId } = first;
    const blocked = (await kernel.runs.get(runId))?.state === "blocked";
    if (blocked && !asked) return "idle";
    const own = holds.get(runId);
    holds.delete(runId);
    const isHeld = own?.isHeld();
    if (!isHeld) await own?.release();
    const hold = isHeld ? own : await kernel.runs.hold(runId);
    if (hold === undefined) return (blocked && (await blockOf(kernel, runId))) || "busy";
    try {
      // The last holder may have finished the run.
      return (await this.queue.has(first)) ? await this.#carry(first) : "moved";
    } finally {
      await hold.release();
    }
  }

  async #carry(identity: RunIdentity): Promise<Standing> {
    const { kernel, storage } = this.#ctx;
    const { runId } = identity;
    const { queue, audience } = this;
    const archive = this.#archive;
    const controller = new AbortController();
    this.#active.set(runId, controller);
    try {
      const transcript = (await Transcript.load(storage, runId)) as Transcript;
      const { sharedHistory = false } = transcript.settings;
      const waiting = await carryOn({
        kernel,
        model: this.model,
        identity,
        transcript,
        async *past() {
          yield* archive.read(await queue.past(identity, sharedHistory), identity.principal);
        },
        verifier: this.#verifier(runId, transcript.settings.verifier),
        closing: this.closing,
        signal: controller.signal,
        onDelta: (delta) => audience.delta(delta),
        onRequest: (request) => audience.request(request),
      });
      if (waiting !== undefined) {
        return (await blockOf(kernel, runId, waiting.find(({ parked }) => parked)?.parked)) ?? "moved";
      }
      await queue.leave(identity, sharedHistory);
      return "moved";
    } finally {
      this.#active.delete(runId);
    }
  }

  #verifier(runId: string, which: Settings["verifier"]): Verifier | undefined {
    const { verifier, verifiers } = this.#options;
    if (typeof which === "object") return verifiers?.[which.name];
    if (which === "own") return this.ownVerifiers.get(runId);
    return typeof verifier === "function" ? verifier : undefined;
  }
}
