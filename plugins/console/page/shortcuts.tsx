import type { VNode } from "preact";
import { Dialog } from "./parts/layout.tsx";

const KEYS = [
  ["1 2 3 4", "Inbox, runs, chat, script"],
  ["j k", "Next and previous in the list"],
  ["a f d", "In the inbox: allow once, allow forever, deny"],
  ["A", "In the inbox: decide all"],
  ["t", "Show or hide a run's tools"],
  ["n", "New chat"],
  ["/", "Go to the filter, the message or the script"],
  ["Esc", "Leave a field"],
] as const;

export function Shortcuts({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
