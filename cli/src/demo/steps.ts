import type { ExecResult } from "@postern/kernel";
import { escapeText, toJson } from "@postern/protocol";
import { indent } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";

const LABEL_WIDTH = 12;

export function heading(text: string): void {
  print(`\n${text}`);
}

export function row(label: string, text: string): void {
  print(`   ${label}`.padEnd(LABEL_WIDTH) + indent(escapeText(text), " ".repeat(LABEL_WIDTH)).trimStart());
}

export function verdict(passed: boolean, good: string, bad: string): boolean {
  row("check", passed ? `ok: ${good}` : `FAILED: ${bad}`);
  return passed;
}

export function outcomeOf(result: ExecResult): string {
  if (result.status === "completed") return toJson(result.value);
  if (result.status === "failed") return `failed: ${result.error.code}: ${result.error.message}`;
  return `waiting: ${result.parked ?? result.reason}`;
}
