import { type Json, normalize } from "@postern/protocol";
import type { CallContext } from "../calls/context.ts";
import { type ScriptCatalog, scriptCatalog } from "../discovery/script-catalog.ts";
import type { RunningExecution } from "../plugins/attendants.ts";
import type { RecordedCall } from "../types.ts";
import { recordedCalls } from "./records.ts";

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
    const text = JSON.stringify(normalize(value, "value"));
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
