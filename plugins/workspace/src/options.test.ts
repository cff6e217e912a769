import { expect, test } from "vitest";
import { settingsFrom } from "./options.ts";

test("the root is the working folder by default", () => {
  expect(settingsFrom({ root: undefined }).root).toBe(process.cwd());
});

test.each<[unknown, RegExp]>([
  [{ rot: "." }, /Unknown option "rot".*root/],
  [{ constructor: 1 }, /Unknown option "constructor"/],
  [{ root: "" }, /"root" must be/],
  [{ root: 7, maxReadBytes: 0.5 }, /"root" must be.*"maxReadBytes" must be/],
  [{ shellTimeoutMs: 120_000 }, /"shellTimeoutMs" must be an integer from 1 to 115000/],
  [{ shellEnv: { CI: true } }, /"shellEnv"/],
  [{ credentialFiles: ".env" }, /"credentialFiles"/],
  [{ credentialFiles: ["/secrets"] }, /"credentialFiles"/],
  [{ credentialFiles: ["./secrets"] }, /"credentialFiles"/],
  [{ credentialFiles: ["*.{a,b"] }, /"credentialFiles"/],
  ["./data", /must be an object/],
])("%j is refused by name", (options, message) => {
  expect(() => settingsFrom(options as never)).toThrow(message);
});
