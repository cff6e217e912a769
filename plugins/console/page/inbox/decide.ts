import type { Decision } from "@postern/kernel";
import { DECIDED } from "@postern/protocol";
import type { InboxItem } from "../../src/messages.ts";
import { removeFromInbox } from "../link/inbox.ts";
import { request } from "../link/requests.ts";
import { counted } from "../parts/format.tsx";
import { toast } from "../parts/toasts.tsx";

/** Decides, and says what stands: someone else may have been first. */
export async function decide(
  items: InboxItem[],
  decision: Decision,
  { reason, strike }: { reason?: string; strike?: number[] } = {},
): Promise<void> {
  const { applied, late } = await request("decide", {
    ids: items.map(({ id }) => id),
    decision,
    ...(decision === "deny" && reason && { reason }),
    ...(decision !== "deny" && strike?.length && { strike }),
  });
  removeFromInbox(items);
  const runId = items.length === 1 ? items[0]?.runId : undefined;
  if (applied > 0) toast("success", `${counted(applied, "request")} ${DECIDED[decision]}.`, runId);
  if (late === undefined) return;
  const how = late.expired ? "had expired" : `was already ${DECIDED[late.decision]} by ${late.by}`;
  const message =
    items.length === 1 ? `Too late: it ${how}.` : `Too late for ${counted(items.length - applied, "request")}.`;
  toast("warning", message, runId);
}
