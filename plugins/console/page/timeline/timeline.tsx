import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { TimelineUpdate } from "../../src/messages.ts";
import { ItemCard } from "../inbox/item-card.tsx";
import { follow } from "../link/feed.ts";
import { inboxByRun, questionOf } from "../link/inbox.ts";
import { Latest } from "../parts/layout.tsx";
import { href } from "../route.ts";
import { EntryView, type Shown } from "./entry.tsx";
import { Message } from "./message.tsx";
import { Timeline } from "./model.ts";

const NEAR_END_PX = 48;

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
