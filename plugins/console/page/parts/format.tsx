import { escapeLine } from "@postern/protocol";
import { signal } from "@preact/signals";
import type { VNode } from "preact";

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

export const now = signal(Date.now());
setInterval(() => {
  now.value = Date.now();
}, 1000);

export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ["ms", 1];
  return ms < 1 ? "<1 ms" : `${Number((ms / size).toFixed(ms < 10 * size ? 1 : 0))} ${unit}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function oneLine(text: string): string {
  return escapeLine(text.replace(/\s+/g, " "));
}

export function Moment({ at }: { at: string }): VNode {
  const agoMs = now.value - Date.parse(at);
  const [unit, size] = UNITS.find(([, size]) => Math.abs(agoMs) >= size) ?? ["s", 1];
  const span = `${Math.round(Math.abs(agoMs) / size)} ${unit}`;
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {unit === "s" ? "just now" : agoMs > 0 ? `${span} ago` : `in ${span}`}
    </time>
  );
}
