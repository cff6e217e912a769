import { escapeText } from "@postern/protocol";
import XmlBuilder from "fast-xml-builder";
import { countsOf } from "./summary.ts";
import type { Check, Report, ScenarioResult } from "./types.ts";

type Case = Check & Partial<ScenarioResult>;

/** XML cannot hold these at all, even as entities. */
function representable(_name: string, value: unknown): string {
  return escapeText(String(value).toWellFormed()).replace(/[\uFFFE\uFFFF]/g, "\uFFFD");
}

const builder = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
  tagValueProcessor: representable,
  attributeValueProcessor: representable,
});

/** The checks are a suite too, so that a lane which did not start shows as a failure. */
export function toJunit({ lane, scenarios, checks, startedAt, durationMs }: Report): string {
  const suite = (name: string, cases: Case[]): object => ({
    ...totals(name, cases),
    "@timestamp": startedAt,
    "@time": cases.reduce((sum, it) => sum + (it.durationMs ?? 0), 0) / 1000,
    testcase: cases.map((it) => testCase(name, it)),
  });
  return builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: {
      ...totals(`qa.${lane}`, [...scenarios, ...checks]),
      "@time": durationMs / 1000,
      testsuite: [suite(`qa.${lane}.scenarios`, scenarios), suite(`qa.${lane}.checks`, checks)],
    },
  });
}

function totals(name: string, cases: Case[]): object {
  const { fail, skip } = countsOf(cases);
  return { "@name": name, "@tests": cases.length, "@failures": fail, "@errors": 0, "@skipped": skip };
}

function testCase(suite: string, { id, title, status, details = "", durationMs = 0, steps = [] }: Case): object {
  const message = { "@message": details.split("\n", 1)[0] };
  return {
    "@classname": suite,
    "@name": id ?? title,
    "@time": durationMs / 1000,
    ...(status === "fail" && { failure: { ...message, "#text": details } }),
    ...(status === "skip" && { skipped: message }),
    ...(steps.length > 0 && { "system-out": steps.map((step) => `${step.status}: ${step.title}`).join("\n") }),
  };
}
