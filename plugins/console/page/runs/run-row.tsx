import type { Run } from "@postern/kernel";
import { escapeLine } from "@postern/protocol";
import type { VNode } from "preact";
import { useReply } from "../link/requests.ts";
import { useDelay } from "../parts/delay.ts";
import { Moment, oneLine } from "../parts/format.tsx";
import { href, route } from "../route.ts";

/** A row that is only passing through the view asks for nothing. */
const SETTLE_MS = 150;

export function RunRow({ run, index, tabIndex }: { run: Run; index: number; tabIndex: number }): VNode {
  const settled = useDelay(SETTLE_MS, index);
  // Bare scripts all have one goal, so their tools tell them apart.
  const isBareScript = run.automatic && !run.goal.startsWith("Call ");
  const { value: tools } = useReply("tools", settled && isBareScript ? { runId: run.id } : undefined, run.state);
  return (
    <a class="row" href={href("runs", run.id)} aria-current={run.id === route.value.id} tabIndex={tabIndex}>
      <strong>{oneLine(tools?.length ? `Script: ${tools.join(", ")}` : run.goal)}</strong>
      <span class={`tag ${run.state}`}>{run.state}</span>
      <small>{escapeLine(`${run.principal} · ${run.sessionId}`)}</small>
      <small>
        <Moment at={run.createdAt} />
      </small>
    </a>
  );
}
