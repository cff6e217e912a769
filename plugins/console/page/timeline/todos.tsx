import { escapeText } from "@postern/protocol";
import type { VNode } from "preact";
import { Icon } from "../parts/icon.tsx";
import type { EventOf } from "./model.ts";

export function Todos({ items }: EventOf<"todo_update">["payload"]): VNode {
  return (
    <ul class="card todos" aria-label="To do">
      {items.map(({ text, done }, index) => (
        <li key={index} class={done ? "done" : undefined}>
          <span role="img" aria-label={done ? "Done" : "Open"}>
            {done && <Icon name="check" />}
          </span>
          {escapeText(text)}
        </li>
      ))}
    </ul>
  );
}
