import type { Decision, Resolution } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { InboxItem } from "../../src/messages.ts";
import { removeFromInbox } from "../link/inbox.ts";
import { request } from "../link/requests.ts";
import { useAction } from "../parts/action.ts";
import { useDelay } from "../parts/delay.ts";
import { counted } from "../parts/format.tsx";
import { useKeys } from "../parts/keys.ts";
import { toast } from "../parts/toasts.tsx";
import { route } from "../route.ts";
import { decide } from "./decide.ts";

/** The second half of a double click, or of a bounced key, must not answer the item that came next. */
const ARMED_AFTER_MS = 400;

interface Props {
  item: InboxItem;
  onDone: (() => void) | undefined;
}

function useAnswer(onDone: Props["onDone"]): [disabled: boolean, answer: (work: () => Promise<void>) => void] {
  const [busy, act] = useAction();
  const armed = useDelay(ARMED_AFTER_MS);
  return [busy || !armed, (work) => armed && act(() => work().then(onDone))];
}

interface DecisionProps extends Props {
  /** How many writes its plan has, if it is one. */
  lines: number | undefined;
  struck: ReadonlySet<number>;
}

export function DecisionBar({ item, lines, struck, onDone }: DecisionProps): VNode {
  const [disabled, answer] = useAnswer(onDone);
  const [reason, setReason] = useState("");
  const choose = (decision: Decision) => () => answer(() => decide([item], decision, { reason, strike: [...struck] }));
  const forever = lines === undefined ? choose("allow_forever") : undefined;
  const hasKeys = route.value.view === "inbox";
  useKeys(hasKeys ? { a: choose("allow_once"), f: forever, d: choose("deny") } : {});
  const key = (name: string): string | undefined => (hasKeys ? name : undefined);
  return (
    <footer class="buttons answers">
      <button
        type="button"
        class="primary"
        disabled={disabled}
        aria-keyshortcuts={key("a")}
        onClick={choose("allow_once")}
      >
        {lines === undefined ? "Allow once" : `Allow ${counted(lines - struck.size, "write")}`}
      </button>
      {forever && (
        <button
          type="button"
          title="This tool with this exact input will not ask this user again"
          disabled={disabled}
          aria-keyshortcuts={key("f")}
          onClick={forever}
        >
          Allow forever
        </button>
      )}
      <button type="button" class="danger" disabled={disabled} aria-keyshortcuts={key("d")} onClick={choose("deny")}>
        Deny
      </button>
      <input
        aria-label="Reason for denying"
        placeholder="Reason for denying (optional)"
        maxLength={4000}
        value={reason}
        onInput={({ currentTarget }) => setReason(currentTarget.value)}
      />
    </footer>
  );
}

export function ResolutionBar({ item, onDone }: Props): VNode {
  const [disabled, answer] = useAnswer(onDone);
  const [text, setText] = useState("");
  const choose = (outcome: Resolution["outcome"]) => () =>
    answer(async () => {
      const detail = text === "" || outcome === "retry" ? {} : outcome === "done" ? resultOf(text) : { message: text };
      await request("resolve", { callId: item.id, resolution: { outcome, attempt: item.attempt, ...detail } });
      removeFromInbox([item]);
      toast("success", outcome === "retry" ? "The write is being sent again." : `Recorded as ${outcome}.`, item.runId);
    });
  return (
    <footer class="buttons answers">
      <button type="button" disabled={disabled} onClick={choose("done")}>
        It took effect
      </button>
      <button type="button" disabled={disabled} onClick={choose("failed")}>
        It failed
      </button>
      <button type="button" class="danger" disabled={disabled} onClick={choose("retry")}>
        Send it again
      </button>
      <input
        aria-label="Its result as JSON, or why it failed"
        placeholder="Its result as JSON, or why it failed"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
    </footer>
  );
}

function resultOf(text: string): { value: unknown } {
  try {
    return { value: JSON.parse(text) };
  } catch (cause) {
    throw new Error(`The result is not JSON: ${messageOf(cause)}`, { cause });
  }
}
