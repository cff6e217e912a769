import { escapeLine, toVisibleJson } from "@postern/protocol";
import jsTokens, { type Token } from "js-tokens";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Blocks } from "./blocks.tsx";
import { counted } from "./format.tsx";
import { phone } from "./screen.ts";

/** Beyond this, text is shown on request and without colour. */
const MAX_COLOURED_CHARS = 20_000;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const KEYWORD =
  /^(async|await|break|case|catch|class|const|continue|default|do|else|finally|for|function|if|in|let|new|of|return|switch|throw|try|typeof|var|while)$/;

function colourOf({ type, value }: Token): string | undefined {
  if (type.endsWith("Comment")) return "comment";
  if (/String|Template|Regular/.test(type)) return "string";
  if (type === "NumericLiteral" || /^(true|false|null|undefined)$/.test(value)) return "literal";
  return KEYWORD.test(value) ? "keyword" : undefined;
}

/** The lines of a script or of JSON, with every character visible. */
function linesOf(source: string, { json = false } = {}): ComponentChildren[][] {
  const visible = (text: string): string => escapeLine(text.replaceAll("\t", "  "));
  if (source.length > MAX_COLOURED_CHARS) return source.split(LINE_BREAK).map((line) => [visible(line)]);
  const lines: ComponentChildren[][] = [[]];
  const tokens = [...jsTokens(source)];
  for (const [at, token] of tokens.entries()) {
    const colour = json && tokens[at + 1]?.value === ":" ? undefined : colourOf(token);
    for (const [index, part] of token.value.split(LINE_BREAK).entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(colour ? <span class={colour}>{visible(part)}</span> : visible(part));
    }
  }
  return lines;
}

export function Json({ value, label }: { value: unknown; label: string }): VNode {
  const text = useMemo(() => {
    const indented = toVisibleJson(value);
    return indented.length <= (phone.matches ? 32 : 56) ? indented.replace(/\n */g, " ") : indented;
  }, [value]);
  const coloured = useMemo(() => linesOf(text.slice(0, MAX_COLOURED_CHARS), { json: true }), [text]);
  const [whole, setWhole] = useState(false);
  const hidden = whole ? 0 : text.length - MAX_COLOURED_CHARS;
  return (
    <figure class="code" aria-label={label}>
      <pre>{whole ? <Blocks text={text} /> : coloured.map((line) => [line, "\n"])}</pre>
      {hidden > 0 && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Show the other {counted(hidden, "character")}
        </button>
      )}
    </figure>
  );
}

interface ScriptProps {
  code: string;
  /** The line to mark, from 1. */
  line?: number | undefined;
  mark?: "asks" | "failed";
}

export function Script({ code, line, mark = "asks" }: ScriptProps): VNode {
  const lines = useMemo(() => linesOf(code.trimEnd()), [code]);
  const [whole, setWhole] = useState(false);
  const around = phone.matches ? 2 : 8;
  const count = whole ? lines.length : 2 * around + 1;
  const from = Math.max(0, Math.min((line ?? 1) - 1 - around, lines.length - count));
  return (
    <figure class="code" aria-label="Script">
      <ol start={from + 1}>
        {lines.slice(from, from + count).map((parts, offset) => {
          const number = from + offset + 1;
          return (
            <li key={number} data-line={number} class={number === line ? mark : undefined}>
              {number === line ? <mark title={`Line ${line} ${mark}`}>{parts}</mark> : <span>{parts}</span>}
            </li>
          );
        })}
      </ol>
      {count < lines.length && (
        <button type="button" class="more" onClick={() => setWhole(true)}>
          Show all {counted(lines.length, "line")}
        </button>
      )}
    </figure>
  );
}
