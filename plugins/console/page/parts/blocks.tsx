import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

/** Some whole lines, unless one is very long. */
const BLOCK = /.{1,2000}[^\n]{0,20000}\n?/gsu;

/** Long text in parts, so that the browser lays out only those that have changed, or that are in view. */
export function Blocks({ text }: { text: string }): VNode {
  const blocks = useMemo(
    () =>
      text.match(BLOCK)?.map((block, index) => (
        <span key={index} class="block">
          {block}
        </span>
      )),
    [text],
  );
  return <>{blocks}</>;
}
