// Hosts are real processes, killed by SIGKILL. This process has the stand-in, and a kernel that only decides and looks.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKernel } from "@postern/kernel";
import { expect, onTestFinished, test } from "vitest";
import { call, outputsSeen, reaches, standIn } from "../plugins/agent/src/test-agent.ts";

const ann = { to: "ann" };
const direct = { reasoning: "Both.", calls: ["note", "pay"].map((name) => ({ name, arguments: ann })) };
const script = call("code_mode_exec", { code: 'await tools.note({ to: "ann" }); return tools.pay({ to: "ann" })' });
const directive = (...tools: string[]) =>
  JSON.stringify({ kind: "action_directive", actions: tools.map((tool) => ({ tool, args: ann })) });

async function open(turns, settings = {}) {
  const folder = mkdtempSync(join(tmpdir(), "postern-agent-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [dataDir, ledger] = [join(folder, "data"), join(folder, "ledger")];
  writeFileSync(ledger, "");
  const model = await standIn(turns);
  const kernel = await createKernel({ dataDir, resume: false });
  onTestFinished(() => kernel.close());

  function startHost(more = {}) {
    const options = { ...model.connection, mode: "regular", ...settings };
    const argument = JSON.stringify({ dataDir, ledger, options, ...more });
    const child = fork(join(import.meta.dirname, "fixtures/agent-host.ts"), [argument], { execArgv: [] });
    const exited = once(child, "exit");
    const kill = async () => {
      child.kill("SIGKILL");
      await exited;
    };
    onTestFinished(kill);
    return { kill, exited, said: once(child, "message").then(([message]) => message) };
  }
  /** Leaves a run blocked on one approval, and its host dead. */
  async function block() {
    const host = startHost({ prompt: "Pay" });
    const { runId, status, approvals } = await host.said;
    expect(status).toBe("waiting_for_approval");
    await host.kill();
    return { runId, id: approvals[0].id };
  }
  return { model, kernel, startHost, block, writes: () => readFileSync(ledger, "utf8").split("\n").slice(0, -1) };
}

test.each([
  ["direct calls over Responses", { api: "responses" }, [direct, "Paid."]],
  ["a script over Chat Completions", { mode: "code-namespace" }, [script, "Paid."]],
  ["a directive", { strategy: "directive" }, [directive("note", "pay"), directive(), "Paid."]],
])("%s: a run that was allowed while no host ran goes on at the next start", async (_, settings, turns) => {
  const { model, kernel, startHost, block, writes } = await open(turns, settings);
  const { runId, id } = await block();
  await kernel.approvals.decide(id, "allow_once");
  startHost();
  await reaches(kernel, runId, "done");
  expect(writes()).toEqual(["note ann", "pay ann"]);
  expect(model.requests).toHaveLength(turns.length);
  expect(model.requests[1].messages.at(-1).text).toContain("pay done");
});

test("two restarted hosts wait for the decisions, and between them run each call once", async () => {
  const turns = [direct, call("pay", { to: "bob" }), "Paid one."];
  const { model, kernel, startHost, block, writes } = await open(turns, { api: "responses" });
  const { runId, id } = await block();
  await Promise.all([startHost().said, startHost().said]);
  expect(model.requests).toHaveLength(1);

  await kernel.approvals.decide(id, "allow_once");
  await expect.poll(() => kernel.approvals.pending(), { timeout: 20_000 }).toMatchObject([{ input: { to: "bob" } }]);
  await kernel.approvals.decide((await kernel.approvals.pending())[0].id, "deny", { reason: "Not Bob." });
  await reaches(kernel, runId, "done");
  expect(writes()).toEqual(["note ann", "pay ann"]);
  expect(outputsSeen(model)).toEqual(["note done", "pay done", expect.stringContaining("Not Bob.")]);
  expect(model.requests).toHaveLength(3);
});

test("a host killed while the model replies is replaced, and only that reply is asked for again", async () => {
  const asked = Promise.withResolvers();
  const { model, kernel, startHost, writes } = await open(({ index }) => {
    if (index === 1) asked.resolve();
    return [call("note", ann), { ...call("note", { to: "bob" }), fault: "stall" }, "Noted."][index];
  });
  const host = startHost({ prompt: "Note" });
  await asked.promise;
  await host.kill();
  startHost();
  await reaches(kernel, (await kernel.runs.list())[0].id, "done");
  expect(writes()).toEqual(["note ann"]);
  expect(model.requests[2].body).toBe(model.requests[1].body);
});

test("an approved write that its host died in is not run again, and waits for a person", async () => {
  const { model, kernel, startHost, block, writes } = await open([call("pay", ann), "Paid."]);
  const { runId, id } = await block();
  await kernel.approvals.decide(id, "allow_once");
  await startHost({ dieIn: "pay" }).exited;
  startHost();
  await expect.poll(() => kernel.approvals.unresolved(), { timeout: 20_000 }).toHaveLength(1);
  expect(model.requests).toHaveLength(1);
  await kernel.approvals.resolve((await kernel.approvals.unresolved())[0].callId, { outcome: "done", value: "R-1" });
  await reaches(kernel, runId, "done");
  expect(writes()).toEqual(["pay ann"]);
  expect(outputsSeen(model)).toEqual(["R-1"]);
});
