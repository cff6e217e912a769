import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { features } from "../link/overview.ts";
import { useReply } from "../link/requests.ts";
import { Moment, oneLine } from "../parts/format.tsx";
import { useKeys } from "../parts/keys.ts";
import { Empty, Split } from "../parts/layout.tsx";
import { useListKeys } from "../parts/list-keys.ts";
import { Rows } from "../parts/rows.tsx";
import { go, href } from "../route.ts";
import { Conversation } from "./conversation.tsx";
import { newId } from "./new-id.ts";

export function ChatView({ id }: { id: string | undefined }): VNode {
  const [sent, setSent] = useState(0);
  const [unsavedId] = useState(newId);
  const { value: chats } = useReply("chats", {}, sent);
  const index = useListKeys("chat", chats, id);
  useKeys({ n: () => go("chat", newId()) });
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
