import type { Decision } from "@postern/kernel";
import type { VNode } from "preact";
import type { InboxItem } from "../../src/messages.ts";
import { useAction } from "../parts/action.ts";
import { counted } from "../parts/format.tsx";
import { Dialog } from "../parts/layout.tsx";
import { decide } from "./decide.ts";

interface Props {
  /** As they were when the dialog opened. What arrives later is not decided. */
  items: InboxItem[];
  onClose(): void;
  onDone(items: InboxItem[]): void;
}

export function DecideAll({ items, onClose, onDone }: Props): VNode {
  const [busy, act] = useAction();
  const byTool = Map.groupBy(items, ({ tool }) => tool);
  const choose = (decision: Decision) => () =>
    act(async () => {
      await decide(items, decision);
      onClose();
      onDone(items);
    });
  return (
    <Dialog title={`Decide ${counted(items.length, "request")}`} onClose={onClose}>
      <ul class="tally">
        {[...byTool].map(([tool, own]) => (
          <li key={tool}>
            <code>{tool}</code>
            {own.some(({ risk }) => risk === "high") && <span class="tag high">high risk</span>}
            <b>{own.length.toLocaleString("en")}</b>
          </li>
        ))}
      </ul>
      <p class="muted">This leaves out plans, unknown outcomes, and requests that arrive from now on.</p>
      <div class="buttons">
        <button type="button" class="primary" disabled={busy} onClick={choose("allow_once")}>
          Allow all once
        </button>

        <button type="button" disabled={busy} onClick={choose("allow_forever")}>
          Allow all forever
        </button>
        <button type="button" class="danger" disabled={busy} onClick={choose("deny")}>
          Deny all
        </button>
      </div>
    </Dialog>
  );
}
