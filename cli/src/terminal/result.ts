import type { CompletedResult, Effect, FailedResult, OutputItem } from "@postern/kernel";
import { escapeLine, escapeText, toJson } from "@postern/protocol";
import { codeFrame } from "./code-frame.ts";
import { indent, shorten, table } from "./layout.ts";
import { note, print } from "./print.ts";

export interface Script {
  name: string;
  code: string;
}

export function printOutput(items: readonly OutputItem[]): void {
  for (const item of items) {
    if (item.type === "json") print(toJson(item.value, 2));
    else (item.level ? note : print)(escapeText(item.text));
  }
}

export function printValue({ value, output, truncated }: CompletedResult): void {
  if (typeof value === "string") print(escapeText(value));
  // A script that only logs has the value null, which would be noise.
  else if (value !== null || output.length === 0) print(toJson(value, 2));
  if (truncated) note("warning: The result was cut to fit. Raise limits.maxOutputBytes to see all of it.");
}

/** A resumed execution has no `script`, and so no code frame. */
export function describeFailure({ error, effects }: FailedResult, script?: Script): string {
  const parts = [`${escapeLine(error.code)}: ${escapeText(error.message)}`];
  if (error.line !== undefined) {
    const place = [escapeLine(script?.name ?? "script"), error.line, error.column].filter(Boolean).join(":");
    parts.push(`  at ${place}`);
    const frame = script && codeFrame(script.code, error.line, error.column);
    if (frame) parts.push("", frame);
  }
  if (effects.length > 0) parts.push("", describeEffects(effects));
  return parts.join("\n");
}

export function describeEffects(effects: readonly Effect[]): string {
  const rows = effects.map(({ status, tool, input }) => [status, tool, shorten(toJson(input), 200)]);
  return `Writes that were made:\n${indent(table(rows))}`;
}
