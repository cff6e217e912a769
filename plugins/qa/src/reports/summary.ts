// What a run prints.
import type { RunResult } from "../run/run.ts";
import { describeCoverage } from "../scenarios/plan.ts";
import { seconds } from "../services/deadline.ts";
import type { Check, Counts, Report, ScenarioResult } from "./types.ts";

export function countsOf(results: readonly Check[]): Counts {
  const counts = { pass: 0, fail: 0, skip: 0 };
  for (const { status } of results) counts[status]++;
  return counts;
}

export function describeCounts({ pass, fail, skip }: Counts): string {
  return `${pass} passed, ${fail} failed, ${skip} skipped`;
}

export function describeResult({ status, id, durationMs, details }: ScenarioResult): string {
  return `  ${status}  ${id} (${status === "skip" ? details?.split("\n", 1)[0] : seconds(durationMs)})`;
}

export function problemsOf({ checks, scenarios }: Report): string[] {
  const failed = ({ status }: Check): boolean => status === "fail";
  return [
    ...checks.filter(failed).map(({ title, details }) => `${title}: ${details}`),
    ...scenarios.filter(failed).map(({ id, steps, details }) => {
      const step = steps.find(failed);
      return `${id}${step ? `, at "${step.title}"` : ""}: ${details}`;
    }),
  ];
}

export function describeEnd({ report, problems, artifacts }: RunResult): string {
  const list = (heading: string, items: string[]): string[] =>
    items.length === 0 ? [] : [heading, ...items.map((item) => `  ${item.replaceAll("\n", "\n    ")}`)];
  return [
    `${describeCounts(report.counts.scenarios)} in ${seconds(report.durationMs)}. ${describeCoverage(report.coverage)}`,
    ...list("Problems:", problems),
    ...list("Artifacts:", artifacts),
  ].join("\n");
}
