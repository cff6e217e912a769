// Whether a call runs, asks or is denied. All who have a say vote, and the strictest vote wins.
import { messageOf, PosternError } from "@postern/protocol";
import type { Tool } from "../catalog/tool.ts";
import type { CallInfo } from "../catalog/types.ts";
import type { Core } from "../core.ts";
import { inTime } from "../plugins/hooks.ts";
import type { Awaitable, Verdict } from "../plugins/types.ts";

export interface Judgement {
  asks: boolean;
  /** Why a gate asked. */
  reason?: string | undefined;
  /** No grant may answer for the person. */
  insists?: boolean;
}

const RUN: Judgement = { asks: false };
const ASK: Judgement = { asks: true };

export function denied(tool: string, reason: string | undefined): PosternError {
  return new PosternError("denied", `The call to ${tool} was denied${reason ? `: ${reason}` : "."}`);
}

/** Throws `denied`. The `deny` list has had its say already, by hiding the tool. */
export function judge(core: Core, tool: Tool, info: () => CallInfo): Awaitable<Judgement> {
  const voters = core.policy.decide ?? tool.definition.needsApproval ?? core.hooks.lists.gate[0];
  if (voters === undefined) return core.views.asksByDefault(tool) ? ASK : RUN;
  return countVotes(core, tool, info());
}

async function countVotes({ policy, hooks, views, limits }: Core, tool: Tool, call: CallInfo): Promise<Judgement> {
  const ask = async <T>(who: string, answer: () => Awaitable<T>): Promise<T> => {
    try {
      return await inTime(answer(), limits.hookTimeoutMs);
    } catch (error) {
      throw denied(tool.name, `${who} failed: ${messageOf(error)}`);
    }
  };
  const votes = new Set<unknown>([views.access(tool)]);
  let reason: string | undefined;

  const decided = policy.decide && (await ask("policy.decide", () => policy.decide?.(call)));
  if (decided === "deny") throw denied(tool.name, "the policy forbids it.");
  if (decided !== undefined && decided !== "allow" && decided !== "ask") {
    throw denied(tool.name, 'policy.decide must return "allow", "ask", "deny" or nothing.');
  }
  votes.add(decided);

  const { definition } = tool;
  const needed =
    definition.needsApproval && (await ask("needsApproval", () => definition.needsApproval?.(call.input, call)));
  if (needed !== undefined) votes.add(needed === false ? "allow" : "ask");

  for (const { plugin, run } of hooks.lists.gate) {
    const given = tally(votes, tool.name, plugin, await ask(`the gate of plugin "${plugin}"`, () => run(call)));
    reason ??= given;
  }
  if (votes.has("vouch")) return RUN;
  return { asks: votes.has("ask") || (!votes.has("allow") && tool.writes), reason };
}

/** Counts a gate's verdict, and gives its reason for asking. A block throws `denied`. */
export function tally(
  votes: Set<unknown>,
  tool: string,
  plugin: string,
  verdict: Verdict | undefined,
): string | undefined {
  if (verdict === undefined) return undefined;
  if (verdict?.action === "block") throw denied(tool, verdict.reason);
  if (verdict?.action !== "ask" && verdict?.action !== "vouch")
    throw denied(tool, `the gate of plugin "${plugin}" gave no valid verdict.`);
  votes.add(verdict.action);
  return verdict.action === "ask" ? verdict.reason : undefined;
}
