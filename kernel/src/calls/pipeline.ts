// The one way to a tool: input -> gates and policy -> approval -> gates again -> intent -> tool -> output -> outcome.

import { setTimeout as sleep } from "node:timers/promises";
import { type ErrorInfo, errorInfoOf, freezeDeep, type Json, messageOf, PosternError } from "@postern/protocol";
import { GRANTS } from "../approvals/records.ts";
import { INTERRUPTED } from "../approvals/unknown-outcomes.ts";
import type { Tool } from "../catalog/tool.ts";
import type { CallInfo } from "../catalog/types.ts";
import { noSuchTool } from "../discovery/lookup.ts";
import { type CallState, inputTextOf } from "../journal/state.ts";
import { inTime } from "../plugins/hooks.ts";
import { type Action, actionOf, openApproval } from "./asking.ts";
import { answerBuiltIn } from "./built-in.ts";
import type { CallContext } from "./context.ts";
import { type Attempt, Dispatch } from "./dispatch.ts";
import {
  assertSize,
  callInfo,
  checkedOutput,
  type Input,
  isBuiltIn,
  jsonOutput,
  needsResolving,
  parsedOutput,
  rawInput,
  resolveInput,
  routeReaches,
  runOwnCheck,
  toolNameOf,
  validateInput,
} from "./input.ts";
import { CallReport } from "./report.ts";
import { consult } from "./rulings.ts";
import { denied, type Judgement, judge } from "./verdict.ts";

/** For an idempotent write of unknown outcome: tries in a row, and in all, across restarts. Then a person is asked. */
const MAX_TRIES_IN_A_ROW = 3;
const MAX_TRIES = 10;
const RETRY_DELAY_MS = 50;
/** How long an aborted write may take to report that it succeeded all the same. */
const ABORT_GRACE_MS = 1000;

/**
 * Takes a call as far as it can go: to its outcome, or to where it needs a person. It starts from whatever the journal
 * says of the call, so the same code serves a new call, an approved one, and one that a crash interrupted.
 */
export class CallPipeline {
  readonly #context: CallContext;
  readonly #call: CallState;
  readonly #report: CallReport;
  #dispatch: Dispatch | undefined;
  #info: CallInfo | undefined;
  /** Set while an earlier try may have taken effect, when no failure may pass for a plain one. */
  #doubt: string | undefined;
  #effect: "done" | undefined;
  #endTurn: (() => void) | undefined;

  constructor(context: CallContext, call: CallState) {
    this.#context = context;
    this.#call = call;
    this.#report = new CallReport(context, call);
  }

  /** Never rejects. */
  async run(): Promise<void> {
    try {
      if (isBuiltIn(this.#call.route)) this.#report.succeeded(await answerBuiltIn(this.#context, this.#call));
      else if (!this.#settleFromJournal()) await this.#travel();
    } catch (thrown) {
      const error = errorInfoOf(thrown, "plugin_error");
      if (this.#effect === "done") error.message += " The write itself was made, so do not repeat it.";
      if (this.#doubt === undefined) this.#report.failed(error, this.#effect);
      else this.#report.unknown(`${this.#doubt} It could not be tried again: ${error.message}`);
    }
    this.#endTurn?.();
  }

  /** A read is dropped at once. A write is left to finish, unless `writesToo`. */
  abort(error: ErrorInfo, writesToo: boolean): void {
    const isWrite = this.#call.admitted?.effect === "write";
    if (writesToo || !isWrite) this.#dispatch?.abort(error, isWrite ? ABORT_GRACE_MS : 0);
  }

  /** True if a person, or a crash, has left nothing to run. */
  #settleFromJournal(): boolean {
    const { admitted, resolution, intents, idempotent, index } = this.#call;
    if (admitted === undefined) return false;
    const report = this.#report;
    const text = inputTextOf(this.#call);
    const decision = this.#context.state.decisions.get(index);
    report.tool = this.#context.core.catalog.tools.get(admitted.tool);
    report.input = { value: freezeDeep(JSON.parse(text)), text };
    Object.assign(report.metadata, {
      decision: decision?.decision,
      decidedBy: decision?.by,
      expired: decision?.expired,
      resolved: resolution?.outcome,
    });
    if (decision?.decision === "deny") throw denied(admitted.tool, decision.reason);
    if (resolution?.outcome === "done") {
      const value = (resolution.value ?? null) as Json;
      report.succeeded({ value, text: JSON.stringify(value) }, "done");
    } else if (resolution?.outcome === "failed") {
      report.failed(
        { code: "tool_error", message: resolution.message ?? `${admitted.tool} did not take effect.` },
        "failed",
      );
    } else if (intents > 0) {
      if (idempotent && intents < MAX_TRIES && report.tool?.handle.idempotent !== false) this.#doubt = INTERRUPTED;
      else report.unknown(INTERRUPTED);
      return this.#doubt === undefined;
    } else {
      return false;
    }
    return true;
  }

  async #travel(): Promise<void> {
    const context = this.#context;
    const { core } = context;
    const call = this.#call;
    const report = this.#report;
    const tool = this.#findTool();
    if (tool === "parked") return;
    if (tool === undefined) throw noSuchTool(await context.view(), toolNameOf(call.route));
    report.tool = tool;
    if (tool.handle.internal) await this.#takeTurn();
    if (call.admitted === undefined) {
      report.input = needsResolving(core, call)
        ? await resolveInput(core, await context.view(), tool, call, report.identity)
        : rawInput(core, call);
      validateInput(tool, report.input, call.route, context.lastView);
      if (tool.definition.check !== undefined) await runOwnCheck(core, tool, this.#callInfo());
      report.admitted();
    }
    const attended = context.attendance.attendants.length > 0;
    if (attended && tool.writes) await context.attendance.beforeWrite();
    let judgement: Judgement | undefined = await judge(core, tool, () => this.#callInfo());
    if (attended && (tool.writes || judgement.asks)) judgement = await this.#attend(tool, judgement);
    if (judgement === undefined) return;
    if ((judgement.asks || call.asked !== undefined) && !(await this.#isApproved(tool, judgement))) return;
    if (core.hooks.lists.answer.length > 0 && (await this.#answeredByPlugin(tool))) return;

    const isWrite = tool.handle.effect === "write";
    for (let tries = 1; !context.halted; tries++) {
      if (isWrite && !(await this.#storeIntent(tool))) return;
      if (tool.owner.status === "unloaded")
        throw new PosternError("not_found", `The plugin of ${tool.name} was unloaded.`);
      const startedAt = performance.now();
      this.#dispatch = new Dispatch(
        tool,
        (report.input as Input).value,
        report.identity,
        report,
        core.limits.toolTimeoutMs,
      );
      const attempt = await this.#dispatch.attempt;
      report.metadata.durationMs = Math.round((performance.now() - startedAt) * 100) / 100;
      if (isWrite && attempt.kind === "uncertain") this.#doubt = attempt.error.message;
      // A retry that throws, as when the service is down, does not show that the try before it failed.
      if (attempt.kind === "returned" || this.#doubt === undefined) return this.#settle(tool, attempt);
      if (!tool.handle.idempotent || tries >= MAX_TRIES_IN_A_ROW) {
        return report.unknown(
          attempt.kind === "threw" ? `${this.#doubt} A retry failed: ${attempt.error.message}` : this.#doubt,
        );
      }
      await sleep(RETRY_DELAY_MS * tries);
    }
  }

  /** A script uses internal tools like a variable, and may not await one before the next. So they run in order. */
  #takeTurn(): Promise<void> | undefined {
    const earlier = this.#context.lastTurn;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#context.lastTurn = promise;
    this.#endTurn = resolve;
    return earlier;
  }

  /** Undefined if this caller cannot see it. */
  #findTool(): Tool | "parked" | undefined {
    const { core, log, caller, resumed } = this.#context;
    const { admitted, route } = this.#call;
    const name = toolNameOf(route);
    const named = core.catalog.find(name);
    const tool = named && (admitted !== undefined || routeReaches(core, route, named)) ? named : undefined;
    const missing = tool === undefined && (admitted !== undefined || resumed);
    if (missing || (tool !== undefined && admitted !== undefined && tool.fingerprint !== admitted.fingerprint)) {
      this.#context.leave(`The tool ${name} ${missing ? "is missing" : "has changed since the call was made"}.`);
      return "parked";
    }
    if (tool === undefined || core.views.isVisible(tool, caller, log.run?.tools)) return tool;
    if (admitted !== undefined || resumed) throw denied(name, "the policy no longer allows it.");
    return undefined;
  }

  /** Undefined if the call goes no further: it was answered or withheld, or the execution has been stopped. */
  async #attend(tool: Tool, usual: Judgement): Promise<Judgement | undefined> {
    const context = this.#context;
    const { attendance, state } = context;
    const report = this.#report;
    if (context.halted) return undefined;
    if (!attendance.rules && !state.rehearsing) return usual;
    const action = await actionOf(context, tool, this.#callInfo());
    const ruling = await consult(context, this.#callInfo(), action, usual, this.#doubt === undefined);
    if ("result" in ruling) {
      const { result, answeredBy } = ruling;
      report.metadata.answeredBy = answeredBy;
      if (result.ok) this.#succeed(jsonOutput(tool, result.output));
      else report.failed(result.error);
      return undefined;
    }
    if (!state.rehearsing) return ruling;
    const asks = ruling.asks && !(await this.#isGranted(action, ruling));
    if (!asks && !tool.writes) return { asks };
    report.withheld({ asks, reason: ruling.reason, binding: action.grantId, dependsOn: action.dependsOn });
    return undefined;
  }

  async #isGranted({ grantId }: Action, { insists }: Judgement): Promise<boolean> {
    if (insists || (await this.#context.core.store.get(GRANTS, grantId)) === undefined) return false;
    this.#report.metadata.grantId = grantId;
    return true;
  }

  /** False if the call now waits, for a person or for a kernel in which it means what was approved. */
  async #isApproved(tool: Tool, judgement: Judgement): Promise<boolean> {
    const context = this.#context;
    const call = this.#call;
    const report = this.#report;
    const action = await actionOf(context, tool, this.#callInfo());
    if (call.asked !== undefined) {
      if (call.asked.grantId === action.grantId) return true;
      context.leave(`What ${tool.name} depends on has changed since the call was approved.`);
    } else if (await this.#isGranted(action, judgement)) {
      return true;
    } else if (this.#doubt !== undefined) {
      throw denied(tool.name, "it would now need an approval.");
    } else if (!context.halted) {
      openApproval(
        context,
        call,
        tool,
        { value: (report.input as Input).value, preview: report.inputPreview() },
        action,
        judgement.reason,
      );
    }
    return false;
  }

  async #answeredByPlugin(tool: Tool): Promise<boolean> {
    const { core } = this.#context;
    for (const { plugin, run } of this.#doubt === undefined ? core.hooks.lists.answer : []) {
      const answer = await Promise.try(() => inTime(run(this.#callInfo()), core.limits.hookTimeoutMs)).catch(
        (error: unknown) => {
          throw new PosternError(
            "plugin_error",
            `Plugin "${plugin}" failed to answer for ${tool.name}: ${messageOf(error)}`,
          );
        },
      );
      if (answer === undefined) continue;
      this.#report.metadata.answeredBy = plugin;
      const output = tool.parseOutput ? await parsedOutput(tool, answer.output) : answer.output;
      this.#succeed(checkedOutput(tool, output));
      return true;
    }
    return false;
  }

  /** True once the intent is on disk, if the write is still wanted. A failed commit stops the execution. */
  async #storeIntent({ handle }: Tool): Promise<boolean> {
    const context = this.#context;
    const { id: execution } = context.state;
    const call = this.#call.index;
    context.record({ entries: [{ type: "intent", execution, call, idempotent: handle.idempotent }] });
    const stored = await context.log.commit().then(
      () => true,
      () => false,
    );
    if (stored && !context.halted && context.log.holdsLease()) return true;
    context.record({ entries: [{ type: "unsent", execution, call }] });
    if (stored && !context.halted) context.leave();
    return false;
  }

  async #settle(tool: Tool, attempt: Attempt): Promise<void> {
    const isWrite = tool.handle.effect === "write";
    this.#doubt = undefined;
    if (attempt.kind === "returned") {
      if (isWrite) this.#effect = "done";
      const output = tool.parseOutput ? await parsedOutput(tool, attempt.value) : attempt.value;
      this.#succeed(checkedOutput(tool, output));
    } else if (attempt.kind === "threw") {
      this.#report.failed(attempt.error, isWrite ? "failed" : undefined);
    } else if (!this.#context.halted) {
      this.#report.failed(attempt.error);
    }
  }

  #succeed(value: Json): void {
    const context = this.#context;
    const { text, bytes } = context.resultText(this.#call.index, value);
    this.#report.succeeded({ value, text: assertSize(context.core, text, "result", bytes), bytes }, this.#effect);
  }

  #callInfo(): CallInfo {
    const { identity, tool, input } = this.#report;
    this.#info ??= callInfo(identity, tool as Tool, input?.value);
    return this.#info;
  }
}
