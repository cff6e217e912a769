// Allows small refunds, denies huge ones, and leaves all else to a person.
//
//   NATS_URL=$(cat .postern/nats/approver.url) node approval-bot.ts
import { setTimeout as sleep } from "node:timers/promises";
import { type Approval, BusError, connect, type Decision } from "postern/client";

const ALLOW_UP_TO_CENTS = 5000;
const DENY_ABOVE_CENTS = 1_000_000;

function judge({ tool, input }: Approval): { decision: Decision; reason: string } | undefined {
  const cents = (input as { cents?: unknown } | null)?.cents;
  if (tool !== "shop_refund" || typeof cents !== "number" || cents <= 0) return undefined;
  if (cents <= ALLOW_UP_TO_CENTS) return { decision: "allow_once", reason: "A small refund." };
  if (cents > DENY_ABOVE_CENTS) return { decision: "deny", reason: "No refund is that large." };
  return undefined;
}

const client = await connect({ servers: process.env.NATS_URL ?? "nats://127.0.0.1:4222" });
const stopped = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopped.abort());

/** An event's input is redacted and may be cut, so the bot judges the approval itself. Deciding twice is harmless. */
async function decideOpen(runId?: string): Promise<void> {
  for (;;) {
    try {
      for (const approval of await client.approvals.pending({ runId })) {
        const verdict = judge(approval);
        if (verdict === undefined) continue;
        const { decision, reason } = verdict;
        const result = await client.approvals.decide(approval.id, decision, { by: "approval-bot", reason });
        console.log(`${JSON.stringify(approval.id)}: ${result.decision} by ${JSON.stringify(result.by)}`);
      }
      return;
    } catch (error) {
      const code = error instanceof BusError ? error.code : undefined;
      if (code !== "unavailable" && code !== "no_answer" && code !== "closed") throw error;
      if (stopped.signal.aborted) return;
      await sleep(500);
    }
  }
}

// Follow first and list second, so that no approval falls between the two.
const requests = client.events.follow({ type: "tool_approval_requested", after: "now", signal: stopped.signal });
await requests.ready;
await decideOpen();
console.log("Following.");
for await (const event of requests) await decideOpen(event.runId);
await client.close();
