import { escapeLine, toJson } from "@postern/protocol";
import type { VNode } from "preact";
import { Json } from "./code.tsx";
import { Fold } from "./layout.tsx";

const MAX_INLINE_CHARS = 300;

export function Write({ tool, input }: { tool: string; input: unknown }): VNode {
  const text = toJson(input);
  const line = (
    <span>
      <b>{tool}</b>{" "}
      <span class="whole">
        {escapeLine(text.slice(0, MAX_INLINE_CHARS))}
        {text.length > MAX_INLINE_CHARS && "…"}
      </span>
    </span>
  );
  if (text.length <= MAX_INLINE_CHARS) return line;
  return (
    <Fold summary={line}>
      <Json value={input} label="Input" />
    </Fold>
  );
}
