import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseSlice } from "./slices.ts";

const head = { cpuMs: 2 };

test("a slice has its status, and its calls with their arguments unparsed", () => {
  expect(parseSlice(head, '{"wakeAt":5,"output":[{"type":"text","text":"a"}]}\tget\t{"id":1}\tput\t{')).toEqual({
    cpuMs: 2,
    wakeAt: 5,
    output: [{ type: "text", text: "a" }],
    calls: [
      { route: "get", args: '{"id":1}' },
      { route: "put", args: "{" },
    ],
  });
});

test("a null value is told from none", () => {
  expect(parseSlice(head, '{"value":null}').value).toBeNull();
  expect(parseSlice(head, "{}").value).toBeUndefined();
});

test("the body, which the script can influence, cannot set what the head says", () => {
  const body = JSON.stringify({ cpuMs: 0, compiled: "1", error: { code: "denied", message: "" }, calls: [{}] });
  expect(parseSlice(head, body)).toEqual({ cpuMs: 2, calls: [] });
});

test.each([
  [null, "{}"],
  [{ cpuMs: -1 }, "{}"],
  [{ cpuMs: 1, error: "no" }, "{}"],
  [head, ""],
  [head, "[]"],
  [head, '{"wakeAt":"soon"}'],
  [head, '{"wakeAt":1e999}'],
  [head, '{"output":[{"type":"html"}]}'],
  [head, "{}\tget\t{}\tput"],
])("head %j with body %j fails the script and makes no call", (badHead, body) => {
  expect(parseSlice(badHead, body)).toMatchObject({ error: { code: "script_error" }, calls: [] });
});

test("no frame makes it throw", async () => {
  const body = fc.array(fc.oneof(fc.json(), fc.string())).map((fields) => fields.join("\t"));
  await fc.assert(
    fc.property(fc.oneof(fc.constant(head), fc.jsonValue()), body, (...frame) => parseSlice(...frame).cpuMs >= 0),
    { seed: 23, numRuns: 500 },
  );
});
