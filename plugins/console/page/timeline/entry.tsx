import type { PosternEvent } from "@postern/kernel";
import { escapeLine, toJson } from "@postern/protocol";
import type { VNode } from "preact";
import { Json } from "../parts/code.tsx";
import { counted } from "../parts/format.tsx";
import { Fold, Latest } from "../parts/layout.tsx";
import { Artifact } from "./artifact.tsx";
import { ErrorFold, ExecutionCard } from "./execution-card.tsx";
import { Message } from "./message.tsx";
import type { Entry } from "./model.ts";
import { Todos } from "./todos.tsx";

const MAX_HINT_CHARS = 120;

export interface Shown {
  showTools: boolean;
  showResult: boolean;
  showAutomation: boolean;
}

export function EntryView({ entry, showTools, showResult, showAutomation }: Shown & { entry: Entry }): VNode | null {
  if (entry.kind === "execution") {
    return <ExecutionCard execution={entry.execution} showTools={showTools} showResult={showResult} />;
  }
  if ("events" in entry) {
    if (!(entry.kind === "tool" ? showTools : showAutomation)) return null;
    return (
      <Fold class="events" summary={counted(entry.events.length, `${entry.kind} event`)}>
        <Latest items={entry.events}>{(event) => <EventFold key={event.id} event={event} />}</Latest>
      </Fold>
    );
  }
  const { event } = entry;
  if (event.type === "chat_user") return <Message from="user" text={event.payload.text} />;
  if (event.type === "chat_assistant") return <Message from="assistant" text={event.payload.text} />;
  if (event.type === "artifact") return <Artifact artifact={event.payload} />;
  if (event.type === "todo_update") return <Todos items={event.payload.items} />;
  if (event.type === "error") return <ErrorFold error={event.payload} />;
  return <EventFold event={event} />;
}

function EventFold({ event }: { event: PosternEvent }): VNode {
  const { type, timestamp, payload } = event;
  const hint = type === "run_state_changed" ? `${payload.from} → ${payload.to}` : toJson(payload);
  const summary = (
    <>
      <time dateTime={timestamp}>{new Date(timestamp).toLocaleTimeString([], { hourCycle: "h23" })}</time>
      <code>{type}</code>
      <span>{escapeLine(hint.slice(0, MAX_HINT_CHARS))}</span>
    </>
  );
  return (
    <Fold class="event" summary={summary}>
      <Json value={payload} label="Payload" />
    </Fold>
  );
}
