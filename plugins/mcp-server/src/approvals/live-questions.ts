// Elicitation in the 2025 protocol: the server sends a request while the tool call stays open.
import type { ServerContext } from "@modelcontextprotocol/server";
import type { Approval } from "@postern/kernel";
import { type Answer, answerOf, questionFor } from "./question.ts";

/** After this the approval stays open, and the result says how else to decide. */
const ANSWER_TIMEOUT_MS = 10 * 60_000;

export interface LiveQuestions {
  onApproval(approval: Approval): Promise<Answer | undefined>;
  /** Takes back the question on show, if any. */
  withdraw(): void;
}

/** Asks one question at a time. After a dismissal, or a failure to ask, it asks no more. */
export function liveQuestions({ mcpReq }: ServerContext, principal: string): LiveQuestions {
  let shown: AbortController | undefined;
  let dismissed = false;
  const withdraw = (): void => shown?.abort("The approval is no longer asked for here.");

  async function onApproval(approval: Approval): Promise<Answer | undefined> {
    // The kernel moves on from an approval that someone decides elsewhere.
    withdraw();
    const params = dismissed ? undefined : questionFor(approval);
    if (params === undefined) return undefined;
    shown = new AbortController();
    const { signal } = shown;
    const options = { signal: AbortSignal.any([signal, mcpReq.signal]), timeout: ANSWER_TIMEOUT_MS };
    const answer = await mcpReq.send({ method: "elicitation/create", params }, options).then(
      (response) => answerOf(response, principal, approval.plan?.length),
      () => undefined,
    );
    if (signal.aborted) return undefined;
    shown = undefined;
    dismissed = answer === undefined;
    return answer;
  }

  return { onApproval, withdraw };
}
