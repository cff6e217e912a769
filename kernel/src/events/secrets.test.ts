import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NO_NAMES, PREVIEW_BYTES, Secrets, secretNames } from "./secrets.ts";

const preview = (value, names = NO_NAMES, secrets = new Secrets()) =>
  secrets.preview(value, JSON.stringify(value), names);

test.each([
  { secret: true },
  { "x-secret": true },
  { writeOnly: true },
  { format: "password" },
  { anyOf: [{ type: "null" }, { secret: true }] },
  { type: "array", items: { secret: true } },
  { $ref: "#/$defs/pin" },
])("a field with the schema %j is secret", (pin) => {
  const schema = { properties: { card: { properties: { pin, name: {} } } }, $defs: { pin: { secret: true } } };
  const value = { card: { pin: "1234", name: "Ann" } };
  expect(JSON.parse(preview(value, secretNames(schema)))).toEqual({ card: { pin: "[redacted]", name: "Ann" } });
});

test("a value that is secret as a whole is hidden as a whole", () => {
  expect(preview("hunter2", secretNames({ type: "string", secret: true }))).toBe('"[redacted]"');
});

test.each(["password", "client_secret", "apiKey", "X-API-Key", "Authorization", "Set-Cookie", "refresh_token"])(
  "%s is a credential without a schema",
  (key) => expect(preview([{ [key]: "hunter2" }])).not.toContain("hunter2"),
);

test("fields that only look like credentials are shown", () => {
  const value = { key: "a", maxTokens: 5, passenger: "Ann", author: "Bob" };
  expect(JSON.parse(preview(value))).toEqual(value);
});

test("an echo of a secret is caught, with characters that JSON escapes, and where the preview is cut", () => {
  const secret = 'QZ"QZ\\QZ\nQZQZQZ';
  const secrets = new Secrets();
  preview({ password: secret }, NO_NAMES, secrets);
  for (let padding = PREVIEW_BYTES - 100; padding < PREVIEW_BYTES; padding++) {
    const memo = `${"x".repeat(padding)}${secret}${"x".repeat(100_000)}`;
    expect(preview({ memo }, NO_NAMES, secrets)).not.toContain("QZ");
  }
});

test("a secret is not forgotten because many others came after it", () => {
  const secrets = new Secrets();
  preview({ password: "hunter2" }, NO_NAMES, secrets);
  for (let page = 0; page < 100; page++) preview({ nextPageToken: `page-number-${page}` }, NO_NAMES, secrets);
  expect(secrets.scrub("hunter2 is wrong")).toBe("[redacted] is wrong");
});

test("a preview is JSON within its bound", async () => {
  const large = fc.array(fc.jsonValue({ stringUnit: "grapheme" }), { maxLength: 60, size: "max" });
  const property = fc.property(large, (value) => {
    const text = preview(value);
    expect(() => JSON.parse(text)).not.toThrow();
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(PREVIEW_BYTES);
  });
  await fc.assert(property, { seed: 1 });
});
