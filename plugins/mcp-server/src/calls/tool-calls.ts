// One `tools/call`, from its arguments to its result or its questions.
import type { CallToolResult, InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import { type ExecOptions, type ExecResult, type PluginContext, runModelTool } from "@postern/kernel";
import { unknownCallsOf } from "@postern/protocol";
import { liveQuestions } from "../approvals/live-questions.ts";
import { MAX_ROUNDS, type Round, type RoundRequest, Rounds } from "../approvals/rounds.ts";
import type { Caller, CommandLine } from "../types.ts";
import { Cancellations, endingOf, onEnd } from "./cancellation.ts";
import { reply, replyToAskAgain } from "./reply.ts";
import { Setbacks } from "./setbacks.ts";
import { Submissions } from "./submissions.ts";

export interface ToolRequest {
  caller: Caller;
  context: ServerContext;
  name: string;
  args: Record<string, unknown>;
  era: "legacy" | "modern";
  /** Whether the client can show a person a form. */
  elicits: boolean;
}

type Request = ToolRequest & RoundRequest;
type Response = CallToolResult | InputRequiredResult;

export class ToolCalls {
  readonly #ctx: PluginContext;
  readonly #commandLine: CommandLine | undefined;
  readonly #rounds: Rounds;
  readonly #submissions: Submissions;
  readonly #setbacks: Setbacks;
  readonly #cancellations = new Cancellations();

  constructor(ctx: PluginContext, commandLine: CommandLine | undefined) {
    this.#ctx = ctx;
    this.#commandLine = commandLine;
    this.#rounds = new Rounds(ctx);
    this.#submissions = new Submissions(ctx.storage);
    this.#setbacks = new Setbacks(ctx);
  }

  async handle(given: ToolRequest): Promise<Response> {
    const { name, args, era } = given;
    const request = {
      ...given,
      fingerprint: JSON.stringify([name, Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1))]),
    };
    const round = era === "modern" ? await this.#rounds.verify(request) : undefined;
    if (round !== undefined) return this.#continue(request, round);
    if (name === "code_mode_exec") return this.#submit(request);
    return this.#respond(request, await this.#run(request), { number: 1, submission: undefined });
  }

  async #submit(request: Request): Promise<Response> {
    const { context } = request;
    const { key, repeated } = await this.#submissions.open(request.caller, request.fingerprint);
    const watch = onEnd(context, () => this.#submissions.abandon(key));
    try {
      const result = await this.#run(request, key);
      if (repeated && wasGivenUp(result) && endingOf(context) === "open") {
        await this.#answered(key);
        return await this.#submit(request);
      }
      const response = await this.#respond(request, result, { number: 1, submission: key });
      // Questions are known to have arrived only when their answers come back.
      if ("content" in response && endingOf(context) !== "disconnected") await this.#answered(key);
      return response;
    } finally {
      watch.stop();
      // A request that has ended abandoned it then, and a repeat may have it by now.
      if (endingOf(context) === "open") this.#submissions.abandon(key);
    }
  }

  /** The request still holds the script, but only the execution that the signed state names is waited on. */
  async #continue(request: Request, round: Round): Promise<Response> {
    if (round.submission !== undefined) await this.#answered(round.submission);
    const dismissed = await this.#rounds.decide(request, round);
    const waiting = { ...request, name: "code_mode_wait", args: { executionId: round.executionId } };
    const next = { number: round.number + 1, submission: undefined };
    return this.#respond({ ...request, elicits: request.elicits && !dismissed }, await this.#run(waiting), next);
  }

  async #run({ caller, context, name, args, era, elicits }: Request, submission?: string): Promise<ExecResult> {
    const runId = submission === undefined ? undefined : await this.#setbacks.join(caller);
    const closingCancels = era === "modern" && context.http !== undefined;
    const live = elicits && era === "legacy" ? liveQuestions(context, caller.principal) : undefined;
    const options: ExecOptions = {
      ...caller,
      runId,
      signal: this.#cancellations.signalFor(context, closingCancels ? submission : undefined),
      onApproval: live?.onApproval,
      idempotencyKey: submission,
    };
    const result = await runModelTool(this.#ctx.kernel, name, args, options).finally(live?.withdraw);
    await this.#setbacks
      .note(caller, result, live !== undefined || submission === undefined)
      .catch((err: unknown) => this.#ctx.log.warn({ err }, "A script's setback could not be recorded."));
    return result;
  }

  async #respond(request: Request, result: ExecResult, next: Pick<Round, "number" | "submission">): Promise<Response> {
    const asks = request.elicits && request.era === "modern" && result.status === "waiting";
    if (asks && next.number > MAX_ROUNDS && result.reason === "approval") return replyToAskAgain(result);
    const questions = asks && next.number <= MAX_ROUNDS ? await this.#rounds.ask(request, result, next) : undefined;
    if (questions) return questions;
    const [unknown] = await unknownCallsOf(result, this.#ctx.kernel.approvals);
    return reply(result, unknown, this.#commandLine);
  }

  /** The script has run by now, so a failure to tidy up must not hide its result. */
  #answered(key: string): Promise<void> {
    return this.#submissions
      .answered(key)
      .catch((err: unknown) => this.#ctx.log.warn({ err }, "The record of a request could not be removed."));
  }
}

/** Cancelled before it changed anything, so that the same script may safely start afresh. */
function wasGivenUp(result: ExecResult): boolean {
  return result.status === "failed" && result.error.code === "cancelled" && result.effects.length === 0;
}
