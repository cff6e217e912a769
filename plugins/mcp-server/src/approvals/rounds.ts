// Elicitation in the 2026 protocol: the result carries the questions, and the client repeats its request with answers.
import { randomBytes, randomUUID } from "node:crypto";
import {
  createRequestStateCodec,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  ProtocolErrorCode,
  type RequestStateCodec,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { PluginContext, WaitingResult } from "@postern/kernel";
import type { Caller } from "../types.ts";
import { answerOf, questionFor } from "./question.ts";

/** Clients give up after 10 rounds, and the model would never learn the execution's id. */
export const MAX_ROUNDS = 8;
const MAX_QUESTIONS = 20;
const STATE_TTL_SECONDS = 7 * 24 * 3600;
const SIGNING_KEY = "signing-key";

/** What the client holds between two requests. It is signed, and readable. */
export interface Round {
  number: number;
  executionId: string;
  /** The approvals that were shown. No other can be answered. */
  approvalIds: string[];
  /** If what was shown is a plan, which waits alone. */
  planLines: number | undefined;
  /** The storage key that exists until the answers are used. */
  ticket: string;
  submission: string | undefined;
}

export interface RoundRequest {
  caller: Caller;
  context: ServerContext;
  /** Names the tool and its argument. */
  fingerprint: string;
}

export class Rounds {
  readonly #ctx: PluginContext;
  #keyMade: Promise<void> | undefined;

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
  }

  /** Undefined if there is nothing that can be asked in this request. */
  async ask(
    request: RoundRequest,
    { executionId, runId, approvals }: WaitingResult,
    { number, submission }: Pick<Round, "number" | "submission">,
  ): Promise<InputRequiredResult | undefined> {
    const questions = Iterator.from(approvals)
      .flatMap((approval) => {
        const question = questionFor(approval);
        return question ? [[approval.id, inputRequired.elicit(question)] as const] : [];
      })
      .take(MAX_QUESTIONS)
      .toArray();
    if (questions.length === 0) return undefined;
    const ticket = `ticket/${randomUUID()}`;
    await this.#ctx.storage.set(ticket, true, { runId });
    const round: Round = {
      number,
      executionId,
      approvalIds: questions.map(([id]) => id),
      planLines: approvals[0]?.plan?.length,
      ticket,
      submission,
    };
    const requestState = await (await this.#codec(request)).mint(round, request.context);
    return inputRequired({ inputRequests: Object.fromEntries(questions), requestState });
  }

  /** The round that the request continues, if any. Throws for state that was not given to this caller's request. */
  async verify(request: RoundRequest): Promise<Round | undefined> {
    const state = request.context.mcpReq.requestState<string>();
    if (state === undefined) return undefined;
    return (await this.#codec(request)).verify(state, request.context).catch(() => {
      const data = { reason: "invalid_request_state" };
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Invalid or expired requestState", data);
    });
  }

  /** Records the answers, the first time only. True if the person dismissed a question. */
  async decide({ caller, context }: RoundRequest, round: Round): Promise<boolean> {
    if (!(await this.#ctx.storage.delete(round.ticket))) return false;
    let dismissed = false;
    for (const id of round.approvalIds) {
      const response = context.mcpReq.inputResponses?.[id];
      const answer = answerOf(response, caller.principal, round.planLines);
      // A question that got no response at all is asked again, as the protocol wants.
      if (answer === undefined) dismissed ||= response !== undefined;
      else
        await this.#ctx.kernel.approvals.decide(id, answer.decision, {
          ...caller,
          by: answer.by,
          reason: answer.reason,
          strike: answer.strike,
        });
    }
    return dismissed;
  }

  /** The key is stored, so that an answer outlives a restart, and read each time, so that processes agree on it. */
  async #codec({ caller, fingerprint }: RoundRequest): Promise<RequestStateCodec<Round>> {
    const { storage } = this.#ctx;
    if ((await storage.get(SIGNING_KEY)) === undefined) {
      this.#keyMade ??= storage.set(SIGNING_KEY, randomBytes(32).toString("base64url")).catch((error: unknown) => {
        this.#keyMade = undefined;
        throw error;
      });
      await this.#keyMade;
    }
    return createRequestStateCodec<Round>({
      key: (await storage.get(SIGNING_KEY)) as string,
      ttlSeconds: STATE_TTL_SECONDS,
      bind: () => JSON.stringify([caller.principal, caller.sessionId, fingerprint]),
    });
  }
}
