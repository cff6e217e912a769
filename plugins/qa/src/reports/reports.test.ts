import { XMLParser, XMLValidator } from "fast-xml-parser";
import { marked } from "marked";
import { expect, test } from "vitest";
import { toJunit } from "./junit.ts";
import { toMarkdown } from "./markdown.ts";

function report(details, title = "It answers") {
  const steps = [
    { title: "sent", status: "pass" },
    { title: "answered", status: "fail", details },
  ];
  return {
    lane: "demo",
    startedAt: "2027-01-02T10:00:00.000Z",
    finishedAt: "2027-01-02T10:00:02.500Z",
    durationMs: 2500,
    settings: { model: "big", altModel: "small", providerMode: "live", sutAccount: "sut" },
    counts: { scenarios: { pass: 1, fail: 1, skip: 1 }, checks: { pass: 1, fail: 0, skip: 1 } },
    coverage: { covered: ["canary"], missing: ["help-command"], missingBaseline: [] },
    checks: [
      { title: "Lane start", status: "pass" },
      { title: "Model requests", status: "skip", details: "Not seen." },
    ],
    scenarios: [
      { id: "one", title, standardId: "canary", status: "fail", details, durationMs: 1500, steps },
      { id: "two", title: "Two", status: "pass", durationMs: 500, steps: [] },
      { id: "three", title: "Three", status: "skip", details: "Stopped.", durationMs: 0, steps: [] },
    ],
    timeline: [{ at: "2027-01-02T10:00:01.000Z", text: "one started" }],
    notes: [details],
  };
}

function tokens(markdown, type) {
  const found = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void (token.type === type && found.push(token.text)));
  return found;
}

test("Markdown has the times, counts, checks, scenarios, steps, timeline and notes", () => {
  expect(toMarkdown(report("No reply."))).toBe(`# QA report: demo

- Started: 2027-01-02T10:00:00.000Z
- Finished: 2027-01-02T10:00:02.500Z
- Duration: 2.5 s
- Scenarios: 1 passed, 1 failed, 1 skipped
- Checks: 1 passed, 0 failed, 1 skipped
- Model: big, then small (live)
- Account under test: sut
- Standard scenarios covered: canary
- Standard scenarios lacking: help-command

## Checks

- **pass** Lane start
- **skip** Model requests: Not seen.

## Scenarios

### one: It answers

- Status: fail, in 1.5 s
- Standard scenario: canary
- Details: No reply.

Steps:

- **pass** sent
- **fail** answered: No reply.

### two: Two

- Status: pass, in 0.5 s

### three: Three

- Status: skip, in 0 s
- Details: Stopped.

## Timeline

- 2027-01-02T10:00:01.000Z: one started

## Notes

- Note 1: No reply.
`);
});

test("multi-line details stay inside their fence, whatever they hold", () => {
  const details = "first\n```\n# Not a heading\n`````\n\n~~~\n<script>alert(1)</script>\n- item";
  const markdown = toMarkdown(report(details));
  expect(tokens(markdown, "code")).toEqual([details, details, details]);
  expect(tokens(markdown, "heading")).toEqual(tokens(toMarkdown(report("plain")), "heading"));
  expect(tokens(markdown, "html")).toEqual([]);
});

test("one-line text makes no markup", () => {
  const text = "<img src=x> ![a](b) *c* `d` ~~e~~\r# f";
  const markdown = toMarkdown(report(text, `${text}\n## g`));
  for (const type of ["html", "image", "link", "em", "codespan", "del"]) expect(tokens(markdown, type)).toEqual([]);
  expect(tokens(markdown, "heading")).toHaveLength(8);
});

test("JUnit XML counts scenarios and checks, and keeps any text well-formed", () => {
  const xml = toJunit(report('a "<b>" & ]]> &amp;\nred \x1b[31m\0 \ud800 \uffff'));
  expect(XMLValidator.validate(xml)).toBe(true);
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(xml);
  expect(testsuites).toMatchObject({ tests: "5", failures: "1", skipped: "2", time: "2.5" });
  expect(testsuites.testsuite).toMatchObject([
    { name: "qa.demo.scenarios", tests: "3", failures: "1", skipped: "1" },
    { name: "qa.demo.checks", tests: "2", failures: "0", skipped: "1" },
  ]);
  expect(testsuites.testsuite[0].testcase).toEqual([
    {
      classname: "qa.demo.scenarios",
      name: "one",
      time: "1.5",
      failure: { message: 'a "<b>" & ]]> &amp;', "#text": 'a "<b>" & ]]> &amp;\nred \\u001b[31m\\u0000 \ufffd \ufffd' },
      "system-out": "pass: sent\nfail: answered",
    },
    { classname: "qa.demo.scenarios", name: "two", time: "0.5" },
    { classname: "qa.demo.scenarios", name: "three", time: "0", skipped: { message: "Stopped." } },
  ]);
});
