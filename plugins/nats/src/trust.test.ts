import { expect, test } from "vitest";
import { distrust, isLoopback } from "./trust.ts";

test("only loopback addresses and localhost count as loopback", () => {
  const inside = ["127.0.0.1", "127.9.9.9", "::1", "[::1]", "[::ffff:127.0.0.1]", "localhost", "LOCALHOST"];
  const outside = ["0.0.0.0", "[::]", "192.0.2.1", "128.0.0.1", "127.0.0.1.example", "localhost.example", ""];
  expect([...inside, ...outside].filter(isLoopback)).toEqual(inside);
});

test("away from loopback, we must have credentials and the server must ask for them", () => {
  const server = "192.0.2.1:4222";
  expect(distrust(server, { token: "x" }, { auth_required: true })).toBeUndefined();
  expect(distrust(server, { tls: { certFile: "x" } }, { tls_verify: true })).toBeUndefined();
  expect(distrust("[::1]:4222", {}, {})).toBeUndefined();
  expect(distrust(server, { token: "x" }, {})).toContain("not on loopback");
  expect(distrust(server, { tls: {} }, { auth_required: true })).toContain("not on loopback");
});
