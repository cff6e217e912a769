import type { EngineName } from "../engines/engine.ts";
import type { Environment } from "./environment.ts";
import { type Comparison, type Figure, type Report, rounded, type Summary } from "./figures.ts";

const TITLES: Record<EngineName, string> = { postern: "Postern", tanstack: "TanStack", run: "`run`" };

export function toMarkdown({ hardware, versions, caveats }: Environment, reports: Record<string, Report>): string {
  const comparisons = Object.values(reports).flatMap((report) => report.comparisons ?? []);
  const figures = Object.entries(reports).flatMap(([name, report]) =>
    report.figures.map((one) => figureRow(name, one)),
  );
  return [
    ...(comparisons.length > 0 ? comparisonBlocks(comparisons) : []),
    ...(figures.length > 0 ? [table(["section", "figure", "value", "detail", "target", "met"], figures)] : []),
    ...Object.entries(reports).flatMap(([name, { skipped }]) => (skipped ? [`Left out of ${name}: ${skipped}`] : [])),
    `Hardware: ${hardware}.`,
    `Versions: ${versions.join("; ")}.`,
    ...caveats,
  ].join("\n\n");
}

function comparisonBlocks(comparisons: Comparison[]): string[] {
  const names = Object.keys(comparisons[0]?.contenders ?? {}) as EngineName[];
  const withPeers = names.length > 1;
  const head = ["workload", "rounds × runs", ...names.map((name) => TITLES[name])];
  if (withPeers) head.push("against the faster peer", "target", "met", "first runs alone");
  const rows = comparisons.map(({ label, rounds, inARow, contenders, ratio, firstRatio, target, met }) => [
    label,
    `${rounds} × ${inARow}`,
    ...Object.values(contenders).map(summaryCell),
    ...(ratio === undefined
      ? []
      : [
          amount(ratio, "×"),
          target === undefined ? "" : amount(target, "×"),
          verdict(met),
          amount(firstRatio as number, "×"),
        ]),
  ]);
  return [
    table(head, rows),
    "Each cell is the median in ms, or the median rate, then (the p99 of one execution in ms).",
  ];
}

function summaryCell({ medianMs, p99Ms, perSecond }: Summary): string {
  return `${perSecond === undefined ? rounded(medianMs) : `${rounded(perSecond)}/s`} (${rounded(p99Ms)})`;
}

function figureRow(section: string, { label, value, unit, detail = "", target, met }: Figure): string[] {
  const goal = target === undefined ? "" : `${target.bound} ${amount(target.limit, unit)}`;
  return [section, label, amount(value, unit), detail, goal, verdict(met)];
}

function amount(value: number, unit: Figure["unit"]): string {
  return `${rounded(value)}${unit === "×" || unit === "%" ? "" : " "}${unit}`;
}

function verdict(met: boolean | undefined): string {
  if (met === undefined) return "";
  return met ? "yes" : "**no**";
}

/** Padded, so that it also reads in a terminal. */
function table(head: string[], rows: string[][]): string {
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}
