import type { Measures, ModeTotal, Report, TaskResult } from "@postern/eval";
import { escapeLine } from "@postern/protocol";
import { shorten, table } from "../terminal/layout.ts";

const FINAL_TEXT_LENGTH = 160;

const MEASURES: Record<string, (measures: Measures) => number | undefined> = {
  MS: (it) => it.latencyMs,
  TURNS: (it) => it.modelTurns,
  MESSAGES: (it) => it.assistantMessages,
  "TOOL CALLS": (it) => it.toolCalls,
  "SERVICE CALLS": (it) => it.serviceCalls,
  "TOKENS SENT": (it) => it.tokensSent,
  "SERVER IN": (it) => reportedUsage(it)?.inputTokens,
  "SERVER OUT": (it) => reportedUsage(it)?.outputTokens,
};

export function describeReport(report: Report): string {
  const { suite, model, api, notice, results, totals } = report;
  const heading = `Suite ${escapeLine(suite)}, model ${escapeLine(model)}${api ? `, ${api} API` : ""}`;
  const columns = Object.keys(MEASURES);
  const paragraphs = [
    [heading, notice],
    [table([["TASK", "MODE", "OK", ...columns, "STOP"], ...results.map(resultRow)])],
    [table([["TOTAL", "OK", ...columns, "SENT VS REGULAR"], ...totals.map(totalRow)])],
    [table([["TASK", "MODE", "FINAL TEXT"], ...results.map(finalTextRow)])],
    results.flatMap(problemsOf),
    footnotes(report),
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

function cellsOf(measures: Measures): string[] {
  return Object.values(MEASURES).map((read) => read(measures)?.toLocaleString("en-US") ?? "-");
}

/** A 0 would read as a server that dropped the whole request. */
function reportedUsage({ serverUsage }: Measures): Measures["serverUsage"] | undefined {
  return serverUsage.totalTokens > 0 ? serverUsage : undefined;
}

function resultRow(result: TaskResult): string[] {
  return [result.task, result.mode, result.ok ? "yes" : "NO", ...cellsOf(result), result.stopReason];
}

function totalRow(total: ModeTotal): string[] {
  const saved = total.savedVsRegular;
  const comparison = saved === null ? "-" : `${Math.abs(saved * 100).toFixed(1)}% ${saved < 0 ? "more" : "fewer"}`;
  return [total.mode, `${total.passed}/${total.tasks}`, ...cellsOf(total), comparison];
}

function finalTextRow({ task, mode, finalText }: TaskResult): string[] {
  return [task, mode, shorten(finalText.trim().replace(/\s+/g, " "), FINAL_TEXT_LENGTH) || "-"];
}

function problemsOf({ task, mode, reason, warnings }: TaskResult): string[] {
  const lines = warnings.map((warning) => `warning: ${task} in ${mode}: ${warning}`);
  if (reason !== null) lines.unshift(`failed: ${task} in ${mode}: ${reason}`);
  return lines.map(escapeLine);
}

function footnotes({ tokenizer, scripted, sameTools, interrupted }: Report): (string | false)[] {
  const source = scripted
    ? "the stand-in's estimate, a quarter of the characters"
    : "the usage that the server reported";
  return [
    `TOKENS SENT: ${tokenizer} tokens of each whole request body, tool definitions and history included.`,
    `SERVER IN, OUT: ${source}.`,
    !sameTools && "The suite offers these modes different tools. --same-tools offers them the same.",
    interrupted && "Interrupted: not every task ran to its end.",
  ];
}
