import type { PosternEvent } from "@postern/kernel";
import { escapeLine, escapeText, toJson } from "@postern/protocol";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TimelineUpdate } from "../../src/messages.ts";
import { ItemCard } from "../inbox/item-card.tsx";
import { follow } from "../link/feed.ts";
import { inboxByRun, questionOf } from "../link/overview.ts";
import { Json } from "../parts/code.tsx";
import { counted } from "../parts/format.tsx";
import { Fold, Latest } from "../parts/layout.tsx";
import { href } from "../route.ts";
import { Artifact, Todos } from "./artifact.tsx";
import { ErrorFold, ExecutionCard } from "./execution-card.tsx";
import { type Entry, Timeline } from "./model.ts";

const MAX_HINT_CHARS = 120;
const NEAR_END_PX = 48;
/** Some whole lines. While a message grows, the browser lays out only its last block again. */
const BLOCK = /.{1,2000}[^\n]*\n?/gs;

/** The events of a run or a chat, kept up to date. After a lost connection it goes on from the last that it has. */
export function useTimeline(of: "run" | "chat", id: string): Timeline {
  const timeline = useMemo(() => new Timeline(), [id]);
  timeline.version.value;
  useEffect(
    () =>
      follow<TimelineUpdate>({
        query: () => ({ [of]: id, after: `${timeline.cursor}` }),
        onUpdate: (update) => timeline.apply(update),
      }),
    [timeline],
  );
  return timeline;
}

interface Shown {
  showTools: boolean;
  showResult: boolean;
  showAutomation: boolean;
}

export function TimelineView({
  timeline,
  children,
  ...shown
}: Shown & { timeline: Timeline; children?: ComponentChildren }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lastTop = useRef(0);
  timeline.version.value;
  const waiting = [...timeline.runIds].flatMap((runId) => inboxByRun.value.get(runId) ?? []);
  const drafts = [...timeline.active].filter(([, { text }]) => text.trim() !== "");
  const isLive = timeline.active.size > 0 || !shown.showAutomation;

  // While more may come, the view follows it, until the reader scrolls away.
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box === null || !isLive) return;
    const observer = new ResizeObserver(() => atEnd.current && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box.firstElementChild as Element);
    return () => observer.disconnect();
  }, [isLive]);

  return (
    <div
      ref={scroller}
      class="scroller"
      onScroll={({ currentTarget: box }) => {
        if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) atEnd.current = true;
        else if (box.scrollTop < lastTop.current) atEnd.current = false;
        lastTop.current = box.scrollTop;
      }}
      // What the reader opens must stay where they opened it.
      onClickCapture={({ target }) => {
        if ((target as Element).closest("summary, [aria-expanded], .more")) atEnd.current = false;
      }}
    >
      <div class="timeline">
        <Latest items={timeline.entries}>{(entry) => <EntryView key={entry.key} entry={entry} {...shown} />}</Latest>
        {drafts.map(([runId, { text }]) => (
          <Message key={runId} from="assistant" text={text} />
        ))}
        {waiting[0] && (
          <div class="card asking">
            <ItemCard key={questionOf(waiting[0])} item={waiting[0]} />
          </div>
        )}
        {waiting.length > 1 && (
          <a href={href("inbox")}>{(waiting.length - 1).toLocaleString("en")} more in the inbox</a>
        )}
        {children}
      </div>
    </div>
  );
}

export function Message({ from, text }: { from: "user" | "assistant"; text: string }): VNode {
  const blocks = useMemo(
    () =>
      escapeText(text)
        .match(BLOCK)
        ?.map((block, index) => (
          <span key={index} class="block">
            {block}
          </span>
        )),
    [text],
  );
  return (
    <p class={`message text ${from}`}>
      <span class="unseen">{from === "user" ? "User: " : "Assistant: "}</span>
      {blocks}
    </p>
  );
}

function EntryView({ entry, showTools, showResult, showAutomation }: Shown & { entry: Entry }): VNode | null {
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
