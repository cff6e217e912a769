import { expect, test } from "vitest";
import { shorten } from "./shorten.ts";

const long = "x".repeat(5000);
const advice = 'Go on with await store.get("a").';

test.each([
  { status: "completed", value: long, output: [long, long, advice], truncated: true },
  { status: "failed", error: { code: "script_error", message: `${long}\n${advice}` }, output: [long] },
])("a $status result that is cut, even twice, keeps the line that says how to go on", (result) => {
  expect(shorten(result, 20_000)).toBe(result);
  const once = shorten(result, 2000);
  for (const [cut, maxBytes] of [
    [once, 2000],
    [shorten(once, 400), 400],
  ]) {
    expect(cut).toMatchObject({ status: result.status, advice });
    expect(Buffer.byteLength(JSON.stringify(cut))).toBeLessThanOrEqual(maxBytes);
  }
});
