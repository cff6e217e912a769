import { type ErrorInfo, errorInfoOf, messageOf, PosternError } from "@postern/protocol";
import type { CallContext } from "../calls/context.ts";
import type { Attendant } from "../plugins/attendants.ts";
import { inTime } from "../plugins/hooks.ts";
import type { Awaitable } from "../plugins/types.ts";
import { ExecutionHandle } from "./handle.ts";
import { rehearsing } from "./milestones.ts";

/** It may have a process to start, so it gets longer than other hooks. */
const BEFORE_WRITE_MS = 120_000;

/** The plugins that attend one execution. */
export class Attendance {
  readonly attendants: { plugin: string; hooks: Attendant }[] = [];
  /** Whether any has a say in calls. */
  rules = false;
  readonly #context: CallContext;
  #firstWrite: Promise<void> | undefined;

  constructor(context: CallContext) {
    this.#context = context;
  }

  /** Undefined if the execution may go on at once. Otherwise it may when this resolves, unless it has been halted. */
  gather(): Promise<void> | undefined {
    const context = this.#context;
    const { hooks, limits, views } = context.core;
    const missing = this.#missing();
    if (missing !== undefined) return void context.leave(`The execution needs ${missing}, which is not loaded.`);
    const waits: Promise<void>[] = [];
    const take = <T>(who: string, ask: () => Awaitable<T>, use: (answer: T) => void): void => {
      try {
        const answer = ask();
        if (answer instanceof Promise) waits.push(answer.then(use, (error: unknown) => this.#refuse(who, error)));
        else use(answer);
      } catch (error) {
        this.#refuse(who, error);
      }
    };
    take(
      "A prepareCaller hook",
      () => views.prepare(context.caller),
      () => {},
    );
    for (const { plugin, run } of hooks.lists.attend) {
      const attend = (): ReturnType<typeof run> =>
        inTime(run(new ExecutionHandle(context, plugin)), limits.hookTimeoutMs);
      take(`Plugin "${plugin}"`, attend, (attendant) => this.#add(plugin, attendant));
    }
    return waits.length === 0 ? undefined : Promise.all(waits).then(() => {});
  }

  /** Resolves once every `beforeWrite` has had its say, which may have been to stop the execution. */
  beforeWrite(): Promise<void> {
    this.#firstWrite ??= this.#vet();
    return this.#firstWrite;
  }

  async #vet(): Promise<void> {
    const context = this.#context;
    const { state } = context;
    const isPast = state.calls.some(
      ({ admitted, asked, intents, outcome }) =>
        admitted?.effect === "write" && !admitted.internal && (asked || intents > 0 || outcome?.ok),
    );
    for (const { plugin, hooks } of isPast ? [] : this.attendants) {
      let error: ErrorInfo | undefined;
      try {
        error = await inTime(hooks.beforeWrite?.(), BEFORE_WRITE_MS);
      } catch (thrown) {
        return this.#refuse(`Plugin "${plugin}"`, thrown);
      }
      if (error !== undefined) return context.stop(error);
    }
  }

  /** Without the plugin, a preview would write and a repair would repeat. */
  #missing(): string | undefined {
    const { state, core } = this.#context;
    const { options } = state.start;
    if (options === undefined && state.memos === undefined) return undefined;
    const option = Object.keys(options ?? {}).find((name) => !core.execOptions.schemas.has(name));
    if (option !== undefined) return `the plugin for its option "${option}"`;
    const attending = core.hooks.lists.attend.map(({ plugin }) => plugin);
    const plugin = [...(state.memos?.keys() ?? [])].find((id) => !attending.includes(id));
    return plugin && `the plugin "${plugin}"`;
  }

  #add(plugin: string, hooks: Attendant | undefined): void {
    if (hooks === undefined) return;
    const context = this.#context;
    const { state } = context;
    this.attendants.push({ plugin, hooks });
    this.rules ||= hooks.answer !== undefined || hooks.gate !== undefined;
    const isNew = state.slices.length === 0 && state.rehearser === undefined && state.start.code !== undefined;
    if (hooks.review !== undefined && isNew) context.record(rehearsing(context, plugin));
  }

  #refuse(who: string, thrown: unknown): void {
    const message = `${who} failed: ${messageOf(thrown)}`;
    this.#context.stop(
      thrown instanceof PosternError ? errorInfoOf(thrown, "plugin_error") : { code: "plugin_error", message },
    );
  }
}
