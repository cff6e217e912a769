import { escapeText } from "@postern/protocol";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

/** Some whole lines. While a message grows, the browser lays out only its last block again. */
const BLOCK = /.{1,2000}[^\n]*\n?/gs;

export function Message({ from, text }: { from: "user" | "assistant"; text: string }): VNode {
  const blocks = useMemo(
    () =>
      escapeText(text)
        .match(BLOCK)
        ?.map((block, index) => (
          <span key={index} class="block">
            {block}
          </span>
        )),
    [text],
  );
  return (
    <p class={`message text ${from}`}>
      <span class="unseen">{from === "user" ? "User: " : "Assistant: "}</span>
      {blocks}
    </p>
  );
}
