// The scripted model. It keeps nothing between requests, and works each reply out from the request alone.

import type { StandInRequest, StandInTurn } from "@postern/agent/testing";
import { isFields, messageOf } from "@postern/protocol";
import { call, type Offers, type Plan, type Strategy } from "./strategy.ts";

const EXEC = "code_mode_exec";

/** `strategies` are by prompt. */
export function scriptedModel(strategies: ReadonlyMap<string, Strategy>): (request: StandInRequest) => StandInTurn {
  return (request) => {
    try {
      return advance(planFor(request, strategies), request);
    } catch (error) {
      return { refusal: `The scripted model cannot go on: ${messageOf(error)}` };
    }
  };
}

function planFor({ messages, tools }: StandInRequest, strategies: ReadonlyMap<string, Strategy>): Plan {
  const strategy = strategies.get(messages.find(({ role }) => role === "user")?.text ?? "");
  const offers: Offers = (name) => tools.some((tool) => tool.name === name || tool.description.includes(name));
  const inCode = tools.some(({ name }) => name === EXEC);
  if (inCode && strategy?.script) return runScript(strategy.script(offers));
  if (!inCode && strategy?.regular) return strategy.regular(offers);
  throw new Error("it has no strategy for this prompt.");
}

/** Replays the plan over the results in the history, up to the first turn that is not there yet. */
function advance(plan: Plan, { messages }: StandInRequest): StandInTurn {
  const outputs = new Map(messages.flatMap((it) => (it.role === "tool" ? [[it.callId, it.text] as const] : [])));
  let next = plan.next();
  for (const message of messages) {
    if (message.role !== "assistant" || next.done) continue;
    const planned = next.value.map(({ name, input = {} }) => name + JSON.stringify(input));
    if (`${planned}` !== `${message.calls.map((made) => made.name + made.arguments)}`) {
      throw new Error("an earlier turn is missing from the history.");
    }
    next = plan.next(message.calls.map(({ id, name }) => readResult(name, outputs.get(id) ?? "")));
  }
  if (next.done) return { text: JSON.stringify(next.value ?? null) };
  return { calls: next.value.map(({ name, input }) => ({ name, arguments: input })) };
}

/** A failed call ends the plan: the scripted model repairs nothing. */
function readResult(name: string, text: string): unknown {
  let result: unknown;
  try {
    result = JSON.parse(text);
  } catch {
    // A tool's string is sent as it is.
    return text;
  }
  const error = isFields(result) ? result.error : undefined;
  if (isFields(error) && "code" in error) throw new Error(`${name} failed: ${error.message}`);
  return result;
}

interface ScriptResult {
  status: string;
  executionId?: string;
  value?: unknown;
}

function* runScript(code: string): Plan {
  let result = yield* call<ScriptResult>(EXEC, { code });
  while (result.status === "waiting") result = yield* call("code_mode_wait", { executionId: result.executionId });
  return result.value;
}
