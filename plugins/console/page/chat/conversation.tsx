import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { inboxByRun } from "../link/inbox.ts";
import { features } from "../link/overview.ts";
import { request } from "../link/requests.ts";
import { useAction } from "../parts/action.ts";
import { oneLine } from "../parts/format.tsx";
import { Icon } from "../parts/icon.tsx";
import { Back, Empty, Notice } from "../parts/layout.tsx";
import { Stop } from "../runs/stop.tsx";
import { Message } from "../timeline/message.tsx";
import { TimelineView, useTimeline } from "../timeline/timeline.tsx";
import { newId } from "./new-id.ts";

export function Conversation({ id, title, onSent }: { id: string; title: string | undefined; onSent(): void }): VNode {
  const timeline = useTimeline("chat", id);
  const [text, setText] = useState("");
  const [commandReply, setCommandReply] = useState<string>();
  const [busy, act] = useAction();
  /** It stays the same until the text changes, so that sending again after a lost answer runs nothing twice. */
  const messageId = useRef(newId());
  const [runId, draft] = [...timeline.active][0] ?? [];
  const noChat = features.value?.noChat;

  function send(event: Event): void {
    event.preventDefault();
    if (text.trim() === "") return;
    act(async () => {
      const { reply } = await request("say", { chatId: id, messageId: messageId.current, text });
      setText((current) => (current.startsWith(text) ? current.slice(text.length) : current));
      setCommandReply(reply);
      onSent();
    });
  }

  return (
    <section class="pane" aria-label="Chat">
      <header class="head">
        <Back to="chat" />
        <h2>{oneLine(title ?? "New chat")}</h2>
        <div class="buttons">{runId !== undefined && <Stop runId={runId} />}</div>
      </header>
      <TimelineView timeline={timeline} showTools={false} showResult={false} showAutomation={false}>
        {title === undefined && timeline.entries.length === 0 && commandReply === undefined && (
          <Empty icon="chat" title="Ask the agent">
            It can use this server's tools, and asks here before it changes anything that needs approval.
          </Empty>
        )}
        {commandReply !== undefined && <Message from="assistant" text={commandReply} />}
        {runId !== undefined && draft?.text.trim() === "" && !inboxByRun.value.has(runId) && (
          <p class="working" role="status">
            Working…
          </p>
        )}
        {noChat !== undefined && <Notice>{noChat}</Notice>}
      </TimelineView>
      <form class="composer" onSubmit={send}>
        <textarea
          aria-label="Message"
          placeholder="Message, or /help"
          rows={1}
          data-main-field
          value={text}
          onInput={({ currentTarget }) => {
            messageId.current = newId();
            setText(currentTarget.value);
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && send(event)}
        />
        <button type="submit" class="primary square" aria-label="Send" disabled={busy || text.trim() === ""}>
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
