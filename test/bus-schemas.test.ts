import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { accountsConfig, ROLES } from "@postern/nats";
import { Compile } from "typebox/schema";
import { expect, test } from "vitest";
import { SCHEMA_FOLDER, schemaFiles } from "../scripts/schemas.ts";
import { busKernel, openPlain, startServer, streamEvents } from "./fixtures/bus-server.ts";

const read = (name) => readFileSync(join(SCHEMA_FOLDER, name), "utf8");
const fits = (name, value) => Compile(JSON.parse(read(`${name}.json`))).Check(value);

test("docs/schemas is up to date; ./x schemas writes it", () => {
  expect(Object.fromEntries(readdirSync(SCHEMA_FOLDER).map((name) => [name, read(name)]))).toEqual(schemaFiles());
});

test("the docs give the permissions that the local server has", () => {
  const config = accountsConfig(ROLES.map((role) => ({ role, user: role, password: `${role}-password` })));
  expect(read("../bus-permissions.md")).toContain(config);
});

test("what a kernel really sends fits the published schemas", async () => {
  const server = await startServer();
  const { kernel } = await busKernel(server);
  const plain = await openPlain(server);
  async function ask(name, request, suffix = "") {
    const reply = await plain.ask(`postern.${name}${suffix}`, request);
    expect([fits(`${name}.request`, request), fits(`${name}.reply`, reply)], name).toEqual([true, true]);
    return reply.value;
  }
  const { executionId, runId } = await ask("exec", { code: "text(await tools.pay({})); throw 1" }, ".ann");
  const [{ id }] = await ask("approvals.list", {});
  await ask("approvals.decide", { id, decision: "allow_forever" });
  await ask("wait", { executionId }, ".ann");
  await ask("approvals.decide", { id: "none", decision: "deny" });
  await ask("approvals.grants", {});
  await ask("runs.get", { runId });
  await kernel.close();
  const events = await streamEvents(plain);
  expect(events.filter((event) => !fits("event", event))).toEqual([]);
  expect(fits("event", { ...events[0], payload: {} })).toBe(false);
});
