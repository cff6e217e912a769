// What the attendants of an execution say of a guarded call.
import { messageOf } from "@postern/protocol";
import type { CallInfo } from "../catalog/types.ts";
import type { GuardedCall } from "../plugins/attendants.ts";
import { inTime } from "../plugins/hooks.ts";
import type { Awaitable, CallResult } from "../plugins/types.ts";
import type { Action } from "./asking.ts";
import type { CallContext } from "./context.ts";
import { denied, type Judgement, tally } from "./verdict.ts";

export type Ruling = Judgement | { answeredBy: string; result: CallResult };

/** Throws `denied`. A write that may have been dispatched already is not `answerable`. */
export async function consult(
  { attendance, core }: CallContext,
  info: CallInfo,
  { action, grantId }: Action,
  usual: Judgement,
  answerable: boolean,
): Promise<Ruling> {
  const call: GuardedCall = Object.freeze({ ...info, action, binding: grantId });
  const ask = async <T>(plugin: string, answer: () => Awaitable<T>): Promise<T> => {
    try {
      return await inTime(answer(), core.limits.hookTimeoutMs);
    } catch (error) {
      throw denied(call.tool, `plugin "${plugin}" failed: ${messageOf(error)}`);
    }
  };
  for (const { plugin, hooks } of answerable ? attendance.attendants : []) {
    const result = hooks.answer && (await ask(plugin, () => hooks.answer?.(call)));
    if (result !== undefined) return { answeredBy: plugin, result };
  }
  const votes = new Set<unknown>();
  let reason: string | undefined;
  for (const { plugin, hooks } of attendance.attendants) {
    const given = tally(votes, call.tool, plugin, hooks.gate && (await ask(plugin, () => hooks.gate?.(call))));
    reason ??= given;
  }
  if (votes.has("vouch")) return { asks: false };
  return votes.has("ask") ? { asks: true, reason, insists: true } : usual;
}
