import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { features, inboxByRun } from "../link/overview.ts";
import { request, useReply } from "../link/requests.ts";
import { Moment, oneLine } from "../parts/format.tsx";
import { Icon } from "../parts/icon.tsx";
import { useKeys } from "../parts/keys.ts";
import { Back, Empty, Notice, Split } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";
import { useAction } from "../parts/toasts.tsx";
import { go, href } from "../route.ts";
import { Stop } from "../runs/run-view.tsx";
import { Message, TimelineView, useTimeline } from "../timeline/timeline.tsx";

/** `crypto.randomUUID` is missing from pages that are served over plain HTTP to another machine. */
const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join("");

export function ChatView({ id }: { id: string | undefined }): VNode {
  const [sent, setSent] = useState(0);
  const [unsavedId] = useState(newId);
  const { value: chats } = useReply("chats", {}, sent);
  const index = chats?.findIndex((chat) => chat.id === id) ?? -1;
  const step = (by: number) => () => chats?.[index + by] && go("chat", chats[index + by]?.id, { replace: true });
  useKeys({ j: step(1), k: step(-1), n: () => go("chat", newId()) });
  const noChat = features.value?.noChat;
  if (chats === undefined || features.value === undefined) return <div />;
  if (noChat !== undefined && chats.length === 0) {
    return (
      <Empty icon="chat" title="Chat needs a model">
        {noChat} The inbox, the runs and <a href={href("script")}>scripts</a> work without one.
      </Empty>
    );
  }
  const list = (
    <>
      <header class="list-head">
        <button type="button" class="wide" onClick={() => go("chat", newId())}>
          New chat
        </button>
      </header>
      {chats.length === 0 && <p class="none">No chats yet.</p>}
      <Rows label="Chats" items={chats} rowRem={4.25} keyOf={(chat) => chat.id} current={index}>
        {(chat, { tabIndex }) => (
          <a class="row" href={href("chat", chat.id)} aria-current={chat.id === id} tabIndex={tabIndex}>
            <strong>{oneLine(chat.title)}</strong>
            <span />
            <small>
              <Moment at={chat.startedAt} />
            </small>
          </a>
        )}
      </Rows>
    </>
  );
  const chatId = id ?? unsavedId;
  const onSent = (): void => {
    setSent(sent + 1);
    go("chat", chatId, { replace: true });
  };
  return (
    <Split list={list} open={id !== undefined || chats.length === 0}>
      <Conversation key={chatId} id={chatId} title={chats.find((chat) => chat.id === chatId)?.title} onSent={onSent} />
    </Split>
  );
}

function Conversation({ id, title, onSent }: { id: string; title: string | undefined; onSent(): void }): VNode {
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
