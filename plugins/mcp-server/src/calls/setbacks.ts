// MCP says nothing of tasks, so the scripts that soon follow a setback are taken for the same task, and join its run.
// There `repair()` asks before a write is made a second time, or after a person has refused it.
import type { ExecResult, PluginContext } from "@postern/kernel";
import type { Caller } from "../types.ts";

const WINDOW_MS = 30 * 60_000;
const MAX_SCRIPTS = 20;

interface Setback {
  runId: string;
  at: number;
  /** How many scripts have joined the run since. */
  scripts: number;
}

/** Keeps each caller's latest setback. It is stored, since hosts restart their servers. */
export class Setbacks {
  readonly #ctx: PluginContext;

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
  }

  /** The run that the caller's new script belongs in. Undefined if it gets one of its own. */
  async join(caller: Caller): Promise<string | undefined> {
    const setback = (await this.#ctx.storage.get(keyOf(caller))) as Setback | undefined;
    if (setback === undefined || setback.scripts >= MAX_SCRIPTS || Date.now() - setback.at > WINDOW_MS)
      return undefined;
    await this.#save(caller, { ...setback, scripts: setback.scripts + 1 });
    return setback.runId;
  }

  /** `mayHaveAsked` is false where no person can have been asked, which spares a read of the journal. */
  async note(caller: Caller, result: ExecResult, mayHaveAsked: boolean): Promise<void> {
    if (result.status === "waiting") return;
    const wrote = result.status === "failed" && result.effects.length > 0;
    if (wrote || (mayHaveAsked && (await this.#wasRefused(caller, result))))
      await this.#save(caller, { runId: result.runId, at: Date.now(), scripts: 0 });
  }

  async #wasRefused(caller: Caller, { executionId }: ExecResult): Promise<boolean> {
    const record = await this.#ctx.kernel.executions.get(executionId, caller);
    return record?.calls.some(({ refused }) => refused) ?? false;
  }

  #save(caller: Caller, setback: Setback): Promise<void> {
    return this.#ctx.storage.set(keyOf(caller), setback, { runId: setback.runId });
  }
}

function keyOf({ principal, sessionId }: Caller): string {
  return `setback/${JSON.stringify([principal, sessionId])}`;
}
