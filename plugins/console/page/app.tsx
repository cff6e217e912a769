import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ChatView } from "./chat/chat-view.tsx";
import { InboxView } from "./inbox/inbox-view.tsx";
import { inbox } from "./link/inbox.ts";
import { followOverview, status } from "./link/overview.ts";
import { signOut, token } from "./link/token.ts";
import { Icon, IconButton } from "./parts/icon.tsx";
import { useKeys } from "./parts/keys.ts";
import { Brand } from "./parts/layout.tsx";
import { Toasts } from "./parts/toasts.tsx";
import { go, href, route, VIEWS, type View } from "./route.ts";
import { RunsView } from "./runs/runs-view.tsx";
import { ScriptView } from "./script/script-view.tsx";
import { Shortcuts } from "./shortcuts.tsx";
import { SignIn } from "./sign-in.tsx";
import { switchTheme } from "./theme.ts";

const TITLES: Record<View, string> = { inbox: "Inbox", runs: "Runs", chat: "Chat", script: "Script" };

export function App(): VNode {
  return token.value === undefined ? <SignIn /> : <Console key={token.value} />;
}

function Console(): VNode {
  const { view, id } = route.value;
  const waiting = inbox.value.length;
  const [showKeys, setShowKeys] = useState(false);
  useEffect(followOverview, []);
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${TITLES[view]} · Postern`;
  }, [view, waiting]);
  useKeys({
    ...Object.fromEntries(VIEWS.map((name, index) => [index + 1, () => go(name)])),
    "/": () => document.querySelector<HTMLElement>("[data-main-field]")?.focus(),
    "?": () => setShowKeys(true),
  });
  return (
    <div class="app">
      <header class="bar">
        <Brand />
        <nav>
          {VIEWS.map((name) => (
            <a key={name} href={href(name)} aria-current={name === view && "page"}>
              <Icon name={name} />
              {TITLES[name]}
              {name === "inbox" && waiting > 0 && <b class="count">{waiting.toLocaleString("en")}</b>}
            </a>
          ))}
        </nav>
        <p class={`status ${status.value}`} role="status">
          {status.value}
        </p>
        <IconButton name="keys" label="Keyboard shortcuts" onClick={() => setShowKeys(true)} />
        <IconButton name="theme" label="Switch between light and dark" onClick={switchTheme} />
        <IconButton name="leave" label="Forget the token" onClick={() => signOut({ refused: false })} />
      </header>
      <main>
        {view === "inbox" && <InboxView id={id} />}
        {view === "runs" && <RunsView id={id} />}
        {view === "chat" && <ChatView id={id} />}
        {view === "script" && <ScriptView key={id} id={id} />}
      </main>
      <Toasts />
      {showKeys && <Shortcuts onClose={() => setShowKeys(false)} />}
    </div>
  );
}
