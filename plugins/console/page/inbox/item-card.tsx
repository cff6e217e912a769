import type { Approval, UnknownCall } from "@postern/kernel";
import { escapeLine, escapeText } from "@postern/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { InboxItem } from "../../src/messages.ts";
import { useReply } from "../link/requests.ts";
import { Json, Script } from "../parts/code.tsx";
import { Moment } from "../parts/format.tsx";
import { Notice } from "../parts/layout.tsx";
import { href, route } from "../route.ts";
import { DecisionBar, ResolutionBar } from "./answers.tsx";
import { Plan } from "./plan.tsx";

export function Tag({ item: { kind, risk } }: { item: InboxItem }): VNode {
  if (kind === "plan" && risk === "high") return <span class="tag high">high-risk plan</span>;
  if (kind === "approval") return <span class={`tag ${risk}`}>{risk} risk</span>;
  return kind === "plan" ? <span class="tag planned">plan</span> : <span class="tag high">outcome unknown</span>;
}

/** All that a person needs to answer one item. Its buttons appear only once its whole input has. */
export function ItemCard({ item, back, onDone }: { item: InboxItem; back?: VNode; onDone?(): void }): VNode {
  const { id, runId, executionId } = item;
  const { value: call, error } = useReply("item", { id });
  const { value: script, error: scriptError } = useReply("script", { executionId, callId: id });
  const [struck, setStruck] = useState<ReadonlySet<number>>(new Set());
  const approval = call && isApproval(call) ? call : undefined;
  const line = approval?.plan ? approval.incomplete?.line : script?.line;
  return (
    <article class="item" aria-label={escapeLine(item.summary)}>
      <div class="stack">
        <header class="head">
          {back}
          <h2>{escapeLine(item.summary)}</h2>
          <Tag item={item} />
          <p class="facts">
            {item.kind !== "plan" && <code>{item.tool}</code>}
            <span>for {escapeLine(item.principal)}</span>
            {approval && (
              <span>
                expires <Moment at={approval.expiresAt} />
              </span>
            )}
            {route.value.view !== "runs" && <a href={href("runs", runId)}>View run</a>}
          </p>
        </header>
        {(error ?? scriptError) && <Notice tone="error">{error ?? scriptError}</Notice>}
        {call?.reason && <Notice>{escapeText(call.reason)}</Notice>}
        {approval?.plan ? (
          <Plan approval={approval} struck={struck} onChange={setStruck} />
        ) : (
          call && (
            <section>
              <h3>Exact input</h3>
              <Json value={call.input} label="Input" />
            </section>
          )
        )}
        {approval?.dependsOn !== undefined && (
          <section>
            <h3>Depends on</h3>
            <Json value={approval.dependsOn} label="Depends on" />
          </section>
        )}
        {script?.code !== undefined && (
          <section>
            <h3>Script {line !== undefined && <span>line {line}</span>}</h3>
            <Script code={script.code} line={line} />
          </section>
        )}
      </div>
      {approval && <DecisionBar item={item} lines={approval.plan?.length} struck={struck} onDone={onDone} />}
      {call && !approval && <ResolutionBar item={item} onDone={onDone} />}
    </article>
  );
}

function isApproval(call: Approval | UnknownCall): call is Approval {
  return "expiresAt" in call;
}
