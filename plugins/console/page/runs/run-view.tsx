import { escapeLine, escapeText, isFinal } from "@postern/protocol";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useReply } from "../link/requests.ts";
import { Moment } from "../parts/format.tsx";
import { useKeys } from "../parts/keys.ts";
import { Back, Empty } from "../parts/layout.tsx";
import { href } from "../route.ts";
import { TimelineView, useTimeline } from "../timeline/timeline.tsx";
import { Stop } from "./stop.tsx";

/** It holds from run to run. */
const showTools = signal(false);

export function RunView({ id }: { id: string }): VNode {
  const timeline = useTimeline("run", id);
  const { value: run, error } = useReply("run", { runId: id }, timeline.runVersion);
  const toggleTools = (): void => {
    showTools.value = !showTools.value;
  };
  useKeys({ t: toggleTools });
  if (error !== undefined) {
    return (
      <Empty icon="warning" title="This run cannot be shown">
        {error} <a href={href("runs")}>Back to the runs</a>
      </Empty>
    );
  }
  if (run === undefined) return <div />;
  return (
    <section class="pane" aria-label="Run">
      <header class="head">
        <Back to="runs" />
        <h2>{escapeText(run.goal)}</h2>
        <span class={`tag ${run.state}`} role="status">
          {run.state}
        </span>
        <div class="buttons">
          {!isFinal(run.state) && <Stop runId={id} />}
          <button type="button" aria-pressed={showTools.value} aria-keyshortcuts="t" onClick={toggleTools}>
            Tools
          </button>
        </div>
        <p class="facts">
          <span>for {escapeLine(run.principal)}</span>
          <span>
            started <Moment at={run.createdAt} />
          </span>
          <code>{escapeLine(id)}</code>
          {run.reason && <span title={escapeText(run.reason)}>{escapeLine(run.reason.replace(/\n.*/s, ""))}</span>}
        </p>
      </header>
      <TimelineView timeline={timeline} showTools={showTools.value} showResult={run.automatic} showAutomation />
    </section>
  );
}
