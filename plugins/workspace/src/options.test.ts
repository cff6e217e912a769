import { expect, test } from "vitest";
import { settingsFrom } from "./options.ts";

test("the root is the working folder by default", () => {
  expect(settingsFrom({ root: undefined }).root).toBe(process.cwd());
});

test.each<[unknown, RegExp]>([
  [{ rot: "." }, /options.rot is not allowed.*root/],
  [{ constructor: 1 }, /options.constructor is not allowed/],
  [{ root: "" }, /options.root must/],
  [{ root: 7, maxReadBytes: 0.5 }, /options.root must be.*options.maxReadBytes must be/],
  [{ shellTimeoutMs: 120_000 }, /options.shellTimeoutMs must be <= 115000/],
  [{ shellEnv: { CI: true } }, /options.shellEnv.CI/],
  [{ credentialFiles: ".env" }, /options.credentialFiles/],
  [{ credentialFiles: ["/secrets"] }, /options.credentialFiles/],
  [{ credentialFiles: ["./secrets"] }, /options.credentialFiles/],
  [{ credentialFiles: ["*.{a,b"] }, /options.credentialFiles/],
  ["./data", /options must be object/],
])("%j is refused by name", (options, message) => {
  expect(() => settingsFrom(options as never)).toThrow(message);
});
