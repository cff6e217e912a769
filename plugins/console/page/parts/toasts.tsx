import type { Toast } from "@postern/kernel";
import { escapeText } from "@postern/protocol";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { href } from "../route.ts";
import { IconButton } from "./icon.tsx";

const SHOWN_MS = 5000;
const MAX_SHOWN = 3;

type Shown = Toast["payload"] & { key: number; runId: string | undefined };

const shown = signal<Shown[]>([]);
let count = 0;

function dismiss(key: number): void {
  shown.value = shown.value.filter((other) => other.key !== key);
}

export function toast(level: Shown["level"], message: string, runId?: string): void {
  const key = count++;
  shown.value = [...shown.peek(), { key, level, message, runId }].slice(-MAX_SHOWN);
  setTimeout(() => dismiss(key), level === "error" ? 2 * SHOWN_MS : SHOWN_MS);
}

export function Toasts(): VNode {
  return (
    <div class="toasts" role="log" aria-label="Notices">
      {shown.value.map(({ key, level, message, runId }) => (
        <div key={key} class={`toast ${level}`}>
          <p>{escapeText(message)}</p>
          {runId !== undefined && <a href={href("runs", runId)}>View run</a>}
          <IconButton name="close" label="Dismiss" onClick={() => dismiss(key)} />
        </div>
      ))}
    </div>
  );
}
