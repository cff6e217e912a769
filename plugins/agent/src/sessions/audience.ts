import type { PluginContext } from "@postern/kernel";
import type { Delta, Listeners, SentRequest } from "../types.ts";

/** Who listens to which run. */
export class Audience {
  readonly #ctx: Pick<PluginContext, "log">;
  /** Under undefined are those who listen to all. */
  readonly #byRun = new Map<string | undefined, Set<Listeners>>();

  constructor(ctx: Pick<PluginContext, "log">) {
    this.#ctx = ctx;
  }

  add({ onDelta, onRequest }: Listeners, runId?: string): () => void {
    const listeners = { onDelta, onRequest };
    const group = this.#byRun.getOrInsert(runId, new Set()).add(listeners);
    return () => {
      if (group.delete(listeners) && group.size === 0) this.#byRun.delete(runId);
    };
  }

  delta(delta: Delta): void {
    this.#tell(delta.runId, ({ onDelta }) => onDelta?.(delta));
  }

  /** Each gets a copy, so that none can change what is sent. */
  request(request: SentRequest): void {
    this.#tell(request.runId, ({ onRequest }) => onRequest?.(JSON.parse(JSON.stringify(request))));
  }

  #tell(runId: string, tell: (listeners: Listeners) => unknown): void {
    for (const key of [runId, undefined]) {
      for (const listeners of this.#byRun.get(key) ?? []) {
        Promise.try(tell, listeners).catch((err: unknown) => this.#ctx.log.warn({ err, runId }, "A listener failed."));
      }
    }
  }
}
