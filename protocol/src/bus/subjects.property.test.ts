import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Subjects } from "./subjects.ts";
import { decodeToken, encodeToken } from "./tokens.ts";

const subjects = new Subjects("a.b");
const unit = fc.constantFrom(..."a.*> \t\r\n%2E~é😀\0\uFFFD", "%2E", "\ud800", "\udc00", ".".repeat(170));
const id = fc.string({ unit, minLength: 1, maxLength: 4 });

test("no ids give a subject a wildcard, a space or another number of tokens", async () => {
  const property = fc.property(fc.record({ sessionId: id, runId: id, channel: id, type: id }), (filter) => {
    expect(subjects.events(filter)).toMatch(/^a\.b\.events(\.[\w%~-]{1,512}){4}$/);
  });
  await fc.assert(property, { seed: 7 });
});

test("different ids that a kernel accepts never share a token", async () => {
  const accepted = id.filter((text) => text.isWellFormed());
  const property = fc.property(fc.uniqueArray(accepted, { minLength: 200, maxLength: 200 }), (ids) => {
    expect(new Set(ids.map(encodeToken)).size).toBe(ids.length);
  });
  await fc.assert(property, { seed: 8, numRuns: 10 });
});

test("a principal is read back from its subject exactly, or is refused", async () => {
  const property = fc.property(id, (principal) => {
    const send = () => subjects.endpoint("exec", principal);
    if (!principal.isWellFormed() || encodeToken(principal).startsWith("~")) expect(send).toThrow("principal must be");
    else expect(decodeToken(send().split(".").at(-1))).toBe(principal);
  });
  await fc.assert(property, { seed: 9, numRuns: 300 });
});

test("any text that is read as a token is the one spelling of its id", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a%2Ee.+", "%2E", "%2e", "%61", "%C3", "%A9", "%ED%A0%80") });
  const property = fc.property(text, (token) => {
    const decoded = decodeToken(token);
    if (decoded !== undefined) expect(encodeToken(decoded)).toBe(token);
  });
  await fc.assert(property, { seed: 10, numRuns: 500 });
});
