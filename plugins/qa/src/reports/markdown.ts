import { escapeLine, escapeText } from "@postern/protocol";
import { seconds } from "../services/deadline.ts";
import { describeCounts } from "./summary.ts";
import type { Check, Report, ScenarioResult } from "./types.ts";

export function toMarkdown(report: Report): string {
  const { settings, counts, coverage } = report;
  const models = [...new Set([settings.model, settings.altModel])].join(", then ");
  const facts = {
    Started: report.startedAt,
    Finished: report.finishedAt,
    Duration: seconds(report.durationMs),
    Scenarios: describeCounts(counts.scenarios),
    Checks: describeCounts(counts.checks),
    Model: `${models} (${settings.providerMode})`,
    "Account under test": settings.sutAccount,
    "Standard scenarios covered": coverage.covered.join(", ") || "none",
    "Standard scenarios lacking": coverage.missing.join(", ") || "none",
  };
  const blocks = [
    `# QA report: ${inline(report.lane)}`,
    list(Object.entries(facts).map(([name, value]) => item(name, value))),
    "## Checks",
    list(report.checks.map(checkItem)),
    "## Scenarios",
    ...report.scenarios.flatMap(scenarioBlocks),
    "## Timeline",
    list(report.timeline.map(({ at, text }) => item(at, text))),
    "## Notes",
    list(report.notes.map((note, index) => item(`Note ${index + 1}`, note))),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function scenarioBlocks({ id, title, standardId, status, durationMs, details, steps }: ScenarioResult): string[] {
  const facts = [
    item("Status", `${status}, in ${seconds(durationMs)}`),
    ...(standardId ? [item("Standard scenario", standardId)] : []),
    ...(details ? [item("Details", details)] : []),
  ];
  const heading = `### ${inline(id)}: ${inline(title)}`;
  return [heading, list(facts), ...(steps.length > 0 ? ["Steps:", list(steps.map(checkItem))] : [])];
}

function checkItem({ status, title, details }: Check): string {
  return item(`**${status}** ${inline(title)}`, details);
}

function list(items: string[]): string {
  return items.join("\n") || "None.";
}

/** `label` is Markdown, and `text` stays text. */
function item(label: string, text: string | undefined): string {
  if (!text) return `- ${label}`;
  if (!text.includes("\n")) return `- ${label}: ${inline(text)}`;
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const lines = [`${fence}text`, ...escapeText(text).split("\n"), fence];
  return `- ${label}:\n\n${lines.map((line) => `  ${line}`).join("\n")}\n`;
}

function inline(text: string): string {
  return escapeLine(text).replace(/[\\`*_[\]<>&|~#$]/g, "\\$&");
}
