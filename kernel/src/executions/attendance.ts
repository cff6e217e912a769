// The plugins that attend one execution.

import { type ErrorInfo, errorInfoOf, type Json, messageOf, PosternError } from "@postern/protocol";
import type { CallContext } from "../calls/context.ts";
import { type ScriptCatalog, scriptCatalog } from "../discovery/script-catalog.ts";
import type { Attendant, RunningExecution } from "../plugins/attendants.ts";
import { inTime } from "../plugins/hooks.ts";
import type { Awaitable } from "../plugins/types.ts";
import { toJson } from "../schemas/json.ts";
import type { RecordedCall } from "../types.ts";
import { rehearsing } from "./milestones.ts";
import { recordedCalls } from "./records.ts";

/** It may have a process to start, so it gets longer than other hooks. */
const BEFORE_WRITE_MS = 120_000;
const NO_OPTIONS = Object.freeze({});

/** One plugin's view of an execution. */
export class ExecutionHandle implements RunningExecution {
  readonly principal: string;
  readonly sessionId: string;
  readonly runId: string;
  readonly executionId: string;
  readonly code: string | undefined;
  readonly options: RunningExecution["options"];
  readonly #context: CallContext;
  readonly #plugin: string;

  constructor(context: CallContext, plugin: string) {
    const { caller, state } = context;
    this.principal = caller.principal;
    this.sessionId = caller.sessionId;
    this.runId = caller.runId;
    this.executionId = state.id;
    this.code = state.start.code;
    this.options = state.start.options ?? NO_OPTIONS;
    this.#context = context;
    this.#plugin = plugin;
  }

  get rehearsing(): boolean {
    return this.#context.state.rehearsing;
  }

  get allowed(): RunningExecution["allowed"] {
    const { question, verdict } = this.#context.state;
    return question && verdict && { input: JSON.parse(question.args), strike: verdict.strike ?? [] };
  }

  recall(key: string): Json | undefined {
    const text = this.#context.state.memos?.get(this.#plugin)?.get(key);
    return text === undefined ? undefined : JSON.parse(text);
  }

  remember(key: string, value: Json): void {
    const text = JSON.stringify(toJson(value, "value"));
    this.#context.record({ entries: [{ type: "memo", execution: this.executionId, plugin: this.#plugin, key, text }] });
  }

  count(key: string, callId: string): number {
    const own = `${this.#counter(key)} ${callId}`;
    const known = this.recall(own) as number | undefined;
    if (known !== undefined) return known;
    const place = this.counted(key);
    this.remember(own, place);
    this.remember(this.#counter(key), place + 1);
    return place;
  }

  counted(key: string): number {
    return (this.recall(this.#counter(key)) as number | undefined) ?? 0;
  }

  #counter(key: string): string {
    return `${this.rehearsing ? "~" : "#"}${key}`;
  }

  calls(): RecordedCall[] {
    return recordedCalls(this.#context.state);
  }

  async catalog(): Promise<ScriptCatalog> {
    return scriptCatalog(await this.#context.view(), this.#context.core.hooks.lists.transformInput.length > 0);
  }

  results(): { tool: string; text: string }[] {
    return this.#context.state.settled.flatMap(({ admitted, outcome }) =>
      admitted && outcome?.ok && !outcome.withheld ? { tool: admitted.tool, text: outcome.text } : [],
    );
  }

  setbacksInRun(): string[] {
    const ids: string[] = [];
    for (const { id, result, decisions } of this.#context.log.executions.values()) {
      if (result === undefined) continue;
      const refused = decisions.values().some((record) => record?.decision === "deny" || record?.strike);
      if (refused || (result.status === "failed" && result.effects.length > 0)) ids.push(id);
    }
    return ids;
  }

  emit(type: string, payload: unknown): void {
    const { core, log, secrets, driving } = this.#context;
    const event = core.eventTypes.draft(type, payload, secrets, { executionId: this.executionId });
    if (driving) core.feed.publish(log, event);
  }
}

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
