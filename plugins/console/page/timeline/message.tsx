import { escapeText } from "@postern/protocol";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Blocks } from "../parts/blocks.tsx";

export function Message({ from, text }: { from: "user" | "assistant"; text: string }): VNode {
  const escaped = useMemo(() => escapeText(text), [text]);
  return (
    <p class={`message text ${from}`}>
      <span class="unseen">{from === "user" ? "User: " : "Assistant: "}</span>
      <Blocks text={escaped} />
    </p>
  );
}
